#!/usr/bin/env bash
# Checks that every #include under a folder (default: this project) follows docs/architecture.md.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

faults=0

# refuse PATH HEADERS [EXCEPT]: nothing under PATH includes HEADERS, but for those matching EXCEPT.
refuse() {
  local include='^\s*#\s*include\s*[<"]'
  [[ -e $1 ]] || return 0
  if grep -rnHP "$include(?!${3:-$^})($2)" "$1" --include='*.cpp' --include='*.hpp'; then
    faults=$((faults + 1))
  fi
}

window='SDL|GL/|X11/|xcb/|xkbcommon/|boost/asio|boost/beast'
sqlite='sqlite3|SQLiteCpp/'

refuse stimuli "paradigms/|model/|results/|runtime/|$window|$sqlite"
refuse paradigms "model/|results/|runtime/|$window|$sqlite"
refuse model "paradigms/|results/|runtime/|$window|$sqlite" 'paradigms/observer\.hpp'
refuse results "model/|runtime/|$window"
refuse runtime "$sqlite"
refuse runtime/engine "runtime/(presenter|voice|devices|console|cli)/|$window"
refuse runtime/presenter 'model/|results/|runtime/(engine|console|cli)/'
refuse runtime/voice 'model/|results/|runtime/(engine|presenter|console|cli)/'
refuse runtime/devices 'model/|results/|runtime/' 'runtime/devices/'
refuse runtime/console 'model/|runtime/' 'runtime/console/|runtime/devices/authority\.hpp'
refuse runtime/external "paradigms/|results/|runtime/|$window" \
  'paradigms/settings\.hpp|runtime/external/'
for layer in stimuli paradigms model results runtime; do
  refuse "$layer" 'tests/|\.\./|(?<=")(?!(stimuli|paradigms|model|results|runtime)/)'
done

# An observer can reach no scene, and so no condition or answer.
plain='stimuli/(error|hash|lanes|picture|random|screen|units)\.hpp'
refuse model 'stimuli/' "$plain"
refuse runtime/external 'stimuli/' "$plain|stimuli/file\.hpp"
refuse paradigms/observer.hpp 'paradigms/|stimuli/' "$plain|paradigms/album\.hpp"
refuse paradigms/album.hpp 'paradigms/|stimuli/' "$plain"
for header in error hash lanes picture random screen units; do
  refuse "stimuli/$header.hpp" 'stimuli/' "$plain"
done

if ((faults > 0)); then
  echo "The includes above break the layers in docs/architecture.md." >&2
  exit 1
fi
echo "Every include follows the layers."
