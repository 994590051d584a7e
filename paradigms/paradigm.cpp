#include "paradigms/paradigm.hpp"

#include "paradigms/crowding/crowding.hpp"
#include "paradigms/crowding/displays.hpp"
#include "paradigms/examples/examples.hpp"
#include "paradigms/images/images.hpp"
#include "paradigms/naming/naming.hpp"
#include "paradigms/naming/priming.hpp"
#include "paradigms/search/search.hpp"
#include "paradigms/situations/situations.hpp"
#include "paradigms/terms/terms.hpp"
#include "paradigms/views/views.hpp"

namespace yoke {
namespace {

std::vector<Paradigm>& known_paradigms() {
  static std::vector<Paradigm> table{
      general_paradigm(), crowding_paradigm(),   number_paradigm(), contour_paradigm(),
      vernier_paradigm(), features_paradigm(),   ring_paradigm(),   search_paradigm(),
      naming_paradigm(),  priming_paradigm(),    views_paradigm(),  images_paradigm(),
      terms_paradigm(),   situations_paradigm(),
  };
  return table;
}

}  // namespace

const std::vector<Paradigm>& paradigms() { return known_paradigms(); }

void add_paradigm(Paradigm paradigm) { known_paradigms().push_back(std::move(paradigm)); }

std::vector<BuiltInExperiment> built_in_experiments() {
  std::vector<BuiltInExperiment> all;
  for (const Paradigm& paradigm : paradigms()) {
    all.append_range(paradigm.experiments);
  }
  return all;
}

}  // namespace yoke
