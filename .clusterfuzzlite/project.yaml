language: c++
# The GitHub action reads this only if the workflow has run actions/checkout before it.
base_os_version: ubuntu-24-04
