// What an experiment asks `yoke compare` to work out, and the published figures to put beside it.
#pragma once

#include <vector>

#include "paradigms/keys.hpp"

namespace yoke {

enum class MeasureKind {
  accuracy,   ///< The proportion correct.
  threshold,  ///< The value of the key `of` that gives the proportion `correct`.
  ratio,      ///< The threshold named `of`, over the length of the vector of keys `over`.
};

struct Measure {
  std::string name;
  std::string label;
  MeasureKind kind = MeasureKind::accuracy;
  std::vector<std::string> by;  ///< One value for each combination of these keys.
  Condition skip;               ///< If any, trials that match are left out.
  std::string of;
  double correct = 0;
  std::vector<std::string> over;
  std::string over_label;
};

struct PublishedFigure {
  std::string source;
  std::string citation;
  std::string measure;
  Condition at;
  double value = 0;
};

struct Analysis {
  std::vector<Measure> measures;
  std::vector<PublishedFigure> published;
  std::vector<std::string> notes;  ///< Under what conditions the published figures hold.
};

/// With no measures declared, gives overall accuracy.
Analysis read_analysis(const Settings& file, const Keys& keys, double chance);

}  // namespace yoke
