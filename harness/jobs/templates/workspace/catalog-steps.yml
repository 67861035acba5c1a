- uses: actions/cache@v6
  with:
    path: /tmp/judge-catalog
    # Change the number to get the catalog's newer problems.
    key: judge-catalog-1
- name: Fetch the catalog, which has the cases of Baekjoon's problems
  run: |
    test -d /tmp/judge-catalog || git clone --depth 1 https://github.com/testcase-ac/testcase-ac /tmp/judge-catalog
    echo JUDGE_CATALOG=/tmp/judge-catalog >> "$GITHUB_ENV"
