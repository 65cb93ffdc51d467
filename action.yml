name: pslint
description: Check a mod's particle effects, and annotate the lines that are wrong.
inputs:
  path:
    description: The mod's folder, or one file.
    default: .
  engine:
    description: auto, or any engine of pslint's --engine. It applies only to the files of its own format.
    default: megaglest
  strict:
    description: true or yes to fail on warnings too, or false or no. Letter case does not matter.
    default: 'false'
  baseline:
    description: A file from pslint --write-baseline, whose findings are not reported.
    default: ''
  format:
    description: Any of pslint's formats, such as github or sarif.
    default: github
  output:
    description: A file for the report, in place of the log.
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      # Inputs pass through the environment, so that none is run as a command.
      env:
        MOD: ${{ inputs.path }}
        ENGINE: ${{ inputs.engine }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        flags=(--engine "$ENGINE" --format "$FORMAT")
        case "$(printf %s "$STRICT" | tr '[:upper:]' '[:lower:]')" in
          true | yes | on | 1) flags+=(--strict) ;;
          false | no | off | 0 | '') ;;
          *) echo '::error::The input strict must be true or false.' >&2; exit 2 ;;
        esac
        if [ -n "$BASELINE" ]; then flags+=(--baseline "$BASELINE"); fi
        if [ -n "$OUTPUT" ]; then exec >"$OUTPUT"; fi
        "$GITHUB_ACTION_PATH/scripts/run" pslint "${flags[@]}" -- "$MOD"
