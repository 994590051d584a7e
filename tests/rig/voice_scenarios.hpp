// A robot that answers aloud.
#pragma once

#include "tests/rig/booth.hpp"
#include "tests/rig/lab.hpp"

namespace yoke::rig {

/// Starts `yoke run` with the booth's microphone, and speaks when it asks for a word.
Process& run_aloud(Lab& lab, Booth& booth, const std::string& experiment, const Words& options,
                   const Words& environment = {});

/// Waits for the next timed onset, and begins `word` about `rt` after the photodiode saw it.
/// Returns once the word has begun, with its true RT; or empty if the program has ended.
std::optional<Milliseconds> answer_aloud(Lab& lab, Booth& booth, const Wave& word,
                                         Milliseconds rt = Milliseconds{300});

/// Options for `pairs` short-lag pairs of priming, with no practice and shorter waits.
Words quick_priming(int pairs);

/// Answers every trial that is left with one of `words` in turn, and marks it with one of `marks`,
/// where a dot is no mark. Returns the true RTs.
std::vector<Milliseconds> answer_all_aloud(Lab& lab, Booth& booth, const std::vector<Wave>& words,
                                           std::string_view marks);

}  // namespace yoke::rig
