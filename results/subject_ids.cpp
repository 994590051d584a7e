#include "results/subject_ids.hpp"

#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {

std::string plainest_id(const std::string& id) {
  if (id.find_first_not_of("0123456789") != std::string::npos) return case_folded(id);
  return id.substr(std::min(id.size(), id.find_first_not_of('0')));
}

std::string gist_of(const std::string& id) {
  std::string plain = in_plain_forms(id);
  if (plain.ends_with('.')) plain.pop_back();
  return plainest_id(plain);
}

void require_distinct_ids(const std::vector<Run>& stored, const std::set<std::string>& ids) {
  std::set<std::string> known;
  for (const Run& run : stored) {
    if (run.origin != Origin::simulated && run.attempts > 0) known.insert(run.observer);
  }
  std::map<std::string, std::string> spellings;
  for (const std::string& id : known) spellings.emplace(gist_of(id), id);
  for (const std::string& id : ids) {
    const auto [other, added] = spellings.emplace(gist_of(id), id);
    if (added || known.contains(id)) continue;
    throw BadInput(
        "the ids {} and {} differ only in letter case, letter form, leading zeros or a full stop; "
        "spell them alike if they are one person, or else give one another id",
        other->second, id);
  }
}

}  // namespace yoke
