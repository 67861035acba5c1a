name: judge

on: [push, pull_request]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    env:
      JUDGE_CACHE_DIR: /tmp/judge-cache
      # Anything that npm can install: a version, a git URL, or the path of a packed file.
      JUDGE_PACKAGE: local-judge@VERSION
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ${{ env.JUDGE_CACHE_DIR }}
          key: judge-${{ runner.os }}-${{ github.sha }}
          restore-keys: judge-${{ runner.os }}-
      - name: Install the judge
        run: |
          npm install --prefix "$RUNNER_TEMP/judge" "$JUDGE_PACKAGE"
          echo "$RUNNER_TEMP/judge/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Judge
        run: judge test --reporter github --reporter junit=judge.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: judge-report
          path: judge.xml
