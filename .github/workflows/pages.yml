# Publishes the site. In the repository's settings, let Pages deploy from the branch gh-pages.
# A branch, because Colab opens a notebook only from a repository.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - name: Install
        run: pip install ".[site]" --constraint .ci/requirements.lock
      - name: Build
        run: >-
          rocteach site "$RUNNER_TEMP/site"
          --install-from "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/archive/$GITHUB_SHA.zip"
      - name: Publish
        # One commit with no parent, so that old pictures do not pile up in the repository.
        env:
          GIT_WORK_TREE: ${{ runner.temp }}/site
          GIT_INDEX_FILE: ${{ runner.temp }}/site.index
        run: |
          git add --all --force
          commit=$(git -c user.name="github-actions[bot]" \
            -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit-tree -m "Publish $GITHUB_SHA" "$(git write-tree)")
          git push --force origin "$commit:refs/heads/gh-pages"
