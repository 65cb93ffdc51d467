# shellcheck shell=bash
# Completion for pskit's tools. Made by scripts/generate.
_pskit() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case "${1##*/} $before" in
    "pslint --format" | "pslint -f") words="text short json sarif github gitlab" ;;
    "pslint --engine" | "psconv --engine" | "psdump --engine" | "psedit --engine" | "psview --engine") words="auto megaglest gae cocos2d-js cocos2d-x cocos2d-x-4 cocos-creator starling pixi4 pixi5" ;;
    "pslint --severity") words="note warning error" ;;
    "pslint --select" | "pslint --ignore" | "pslint --explain") words="syntax encoding merge-conflict not-an-effect limit too-many-findings stray-text missing-field unknown-field duplicate-field ignored-field unused-field undocumented wrong-type invalid-number odd-number invalid-value out-of-range min-above-max invisible pool-full invalid-path missing-file wrong-case bad-texture bad-model model-texture misread-texture unknown-mesh include-cycle outside-mod outside-root unchecked-path never-loaded unused-effect swallowed-element disabled-element loose-xml gae-only invalid-blend alternations-crash negative-crash zero-direction zero-energy zero-radius whole-seconds endless-splash spent-emission zero-spread stalled-projectile fast-projectile static-count missing-semicolon value-count wrong-range time-range key-case animation long-graph bare-particle-data spread-in-degrees performance untyped-parameter method-signature unknown-member unknown-name unmade-random particle-budget unread-code embedded-image embedded-tiff unseen-births engines-differ list-crash lost-direction path-expression unknown-behavior unknown-shape old-config upgrade-differs format-version unknown-rule unused-suppression over-budget" ;;
    "pslint --from" | "psconv --from" | "psdump --from" | "psedit --from" | "psview --from") words="glest txt gamecrom psys cocos pex pixi psjson" ;;
    "pslint --color" | "psconv --color" | "psdump --color" | "psedit --color" | "psview --color") words="auto always never" ;;
    "psconv --to" | "psconv -t") words="glest txt gamecrom psys cocos pex pixi psjson godot" ;;
    "psconv --kind") words="unit projectile splash" ;;
    "psdump --format" | "psdump -f") words="table json csv" ;;
    "psedit "*psedit) words="set scale move merge format" ;;
    esac
    case "${1##*/} $word" in
    "pslint -"*) words="--format --engine --severity --strict --no-assets --fix --diff --unsafe-fixes --select --ignore --exclude --config --baseline --write-baseline --no-baseline --ignore-unknown --stdin-filename --server --stdio --statistics --verbose --list-rules --explain --from --root --pixels-per-unit --cycle-rate --jobs --color --help --version" ;;
    "psconv -"*) words="--to --resolve --scale --output --force --strict --report --kind --engine --copy-assets --no-copy-assets --texture --exclude --compare --no-assets --quiet --from --root --pixels-per-unit --cycle-rate --jobs --color --help --version" ;;
    "psdump -"*) words="--format --verbose --summary --units --assets --simulate --seed --diff --texture --exclude --engine --no-assets --from --root --pixels-per-unit --cycle-rate --jobs --color --help --version" ;;
    "psedit -"*) words="--diff --check --exclude --engine --from --root --pixels-per-unit --cycle-rate --jobs --color --help --version" ;;
    "psview -"*) words="--output --sheet --size --duration --distance --seed --camera --background --team --force --texture --exclude --engine --from --root --pixels-per-unit --cycle-rate --jobs --color --help --version" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _pskit pslint psconv psdump psedit psview
