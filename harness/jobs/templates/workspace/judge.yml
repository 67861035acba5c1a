name: judge

on: [push, pull_request]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    env:
      JUDGE_CACHE_DIR: /tmp/judge-cache
      # Where your local-judge comes from: a git URL, or the path of a file from `npm pack`, such as ./judge.tgz.
      JUDGE_PACKAGE: ""
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/cache@v6
        with:
          path: ${{ env.JUDGE_CACHE_DIR }}
          key: judge-${{ runner.os }}-${{ github.sha }}
          restore-keys: judge-${{ runner.os }}-
      - name: Install the judge
        run: |
          case "$JUDGE_PACKAGE" in
            ./* | ../* | /* | *://* | git@* | github:* | file:*) ;;
            *)
              echo "::error::Set JUDGE_PACKAGE in .github/workflows/judge.yml to a git URL or to ./FILE.tgz. local-judge is not published under its name."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/judge" "$JUDGE_PACKAGE"
          echo "$RUNNER_TEMP/judge/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Judge
        run: judge test --reporter github --reporter junit=judge.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: judge-report
          path: judge.xml
