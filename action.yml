name: twentyone
description: Check a Blackjack submission, and mark each mistake on its line.
inputs:
  path:
    description: The program's file, folder or archive.
    default: .
  entry:
    description: The file that starts the program, where there are several.
  cases:
    description: Case files or folders to use in place of the usual ones, one on each line.
  policy:
    description: The instructor's policy file.
  assignment:
    description: Another assignment's folder.
  wheel:
    description: The course's wheel for students, to install in place of the full package.
  seed:
    description: Adds the hidden games that this seed generates.
  sandbox:
    description: auto, bubblewrap, landlock, user or none.
    default: auto
  python:
    description: The interpreter for Python programs. Without it, Python 3.14 is installed.
  jdk:
    description: The home folder of the JDK for Java programs. Without it, JDK 25 is installed.
outputs:
  verdict:
    description: pass, how the program failed, or error if the grader did.
    value: ${{ steps.check.outputs.verdict }}
  score:
    description: The score. Empty if the grader could not give one.
    value: ${{ steps.check.outputs.score }}
  max-score:
    description: The score of a program that passes.
    value: ${{ steps.check.outputs.max-score }}
runs:
  using: composite
  steps:
    - name: Install twentyone
      shell: bash
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
      # -I keeps the repository's own modules from standing in for Python's.
      run: |
        python3 -I -m venv "$RUNNER_TEMP/twentyone"
        "$RUNNER_TEMP/twentyone/bin/python" -I -m pip install --quiet -- "${INPUT_WHEEL:-$GITHUB_ACTION_PATH}"
    - name: Install a current JDK
      id: jdk
      if: inputs.jdk == ''
      uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: "25"
    - name: Install a current Python, beside the runner's own
      id: python
      if: inputs.python == ''
      uses: actions/setup-python@v6
      with:
        python-version: "3.14"
        update-environment: false
    - name: Check
      id: check
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_ENTRY: ${{ inputs.entry }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_ASSIGNMENT: ${{ inputs.assignment }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_SANDBOX: ${{ inputs.sandbox }}
        INPUT_PYTHON: ${{ inputs.python || steps.python.outputs.python-path }}
        INPUT_JDK: ${{ inputs.jdk || steps.jdk.outputs.path }}
      run: |
        flags=(--format=github)
        add() { if [ -n "$2" ]; then flags+=("--$1=$2"); fi; }
        add entry "$INPUT_ENTRY"
        add policy "$INPUT_POLICY"
        add assignment "$INPUT_ASSIGNMENT"
        add seed "$INPUT_SEED"
        add sandbox "$INPUT_SANDBOX"
        add python "$INPUT_PYTHON"
        add jdk "$INPUT_JDK"
        while read -r path; do add cases "$path"; done <<<"$INPUT_CASES"
        "$RUNNER_TEMP/twentyone/bin/twentyone" check "${flags[@]}" -- "${INPUT_PATH:-.}"
