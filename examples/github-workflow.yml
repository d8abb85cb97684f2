# Copy this file into .github/workflows/, set the repository variable LSNCHECK_REPOSITORY to the
# owner/name of the repository that holds lsncheck, and put your controller's command after "--".
name: lsncheck

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install Git and the controller's runtime
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git python3

      - name: Check out the controller
        uses: actions/checkout@v4

      - name: Check out lsncheck
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.LSNCHECK_REPOSITORY }}
          path: lsncheck

      - name: Check the controller
        run: >-
          lsncheck/run check --seed 1 --junit lsncheck.xml --report lsncheck.html
          -- python3 controller.py

      - name: Keep the reports and findings
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: lsncheck
          path: |
            lsncheck.xml
            lsncheck.html
            findings/
