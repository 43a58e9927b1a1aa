name: solvebench gate
description: Fail a pull request that makes a Go benchmark slower, and say why.
branding:
  icon: activity
  color: blue

inputs:
  packages:
    description: The packages to benchmark, separated by spaces.
    default: ./...
  bench:
    description: The benchmarks to run, as for go test -bench.
    default: .
  base:
    description: The branch, tag or commit to compare with. The default suits the event.
    default: ""
  threshold:
    description: The slowdown in percent that fails. The default is that of the gate, or of .solvebench.toml.
    default: ""
  shard:
    description: The part of the suite that this job of a matrix takes, such as 2/4.
    default: ""
  flags:
    description: Further flags of solvebench gate, separated by spaces.
    default: ""
  test-flags:
    description: Flags of go test, such as -short, separated by spaces.
    default: ""
  working-directory:
    description: The folder of the Go module.
    default: .
  comment:
    description: With true, keep one comment on the pull request up to date.
    default: "false"
  history-branch:
    description: A branch in which pushes to the default branch extend the history. Without it, none is kept.
    default: ""
  name:
    description: The name of the uploaded files and of the comment. Two uses in one workflow need different names.
    default: solvebench
  token:
    description: The token for fetching the base, for the comment and for pushing the history.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status of solvebench. It is 0 for a pass, 1 for a regression and 2 for no verdict.
    value: ${{ steps.measure.outputs.status }}
  results:
    description: The folder with the report, the samples and the profiles.
    value: ${{ steps.prepare.outputs.results }}

# Inputs reach the scripts only through the environment, so that no text is ever run as code.
# The token is kept out of the step that runs the benchmarks.
runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_NAME: ${{ inputs.name }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_HISTORY_BRANCH: ${{ inputs.history-branch }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/prepare.sh"

    - if: steps.prepare.outputs.has-go == 'false'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.bin }}
        key: ${{ steps.prepare.outputs.cache-key }}

    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        BIN: ${{ steps.prepare.outputs.bin }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/build.sh"

    # Saved at once, since a cache that waits for the end of the job is dropped when the gate fails.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.bin }}
        key: ${{ steps.prepare.outputs.cache-key }}

    - id: fetch
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        MODE: ${{ steps.prepare.outputs.mode }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HISTORY_BRANCH: ${{ inputs.history-branch }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/fetch.sh"

    - id: measure
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ steps.fetch.outputs.base }}
        BIN: ${{ steps.prepare.outputs.bin }}
        MODE: ${{ steps.prepare.outputs.mode }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        INPUT_BENCH: ${{ inputs.bench }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_TEST_FLAGS: ${{ inputs.test-flags }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/measure.sh"

    - uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.prepare.outputs.name }}
        path: ${{ steps.prepare.outputs.results }}
        if-no-files-found: ignore
        overwrite: true

    - if: inputs.comment == 'true'
      shell: bash
      env:
        NAME: ${{ steps.prepare.outputs.name }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/comment.sh"

    - if: steps.prepare.outputs.mode == 'history'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        RESULTS: ${{ steps.prepare.outputs.results }}
        INPUT_HISTORY_BRANCH: ${{ inputs.history-branch }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/push-history.sh"

    - name: Give the verdict
      shell: bash
      env:
        STATUS: ${{ steps.measure.outputs.status }}
      run: exit "$STATUS"
