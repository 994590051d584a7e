// Numbered things that are joined into sets.
#pragma once

#include <numeric>
#include <vector>

namespace yoke::jim3 {

class Sets {
 public:
  explicit Sets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  /// The member that stands for this one's set.
  int root(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// The root of `into` stays the root.
  void join(int member, int into) { parents_[root(member)] = root(into); }

 private:
  std::vector<int> parents_;
};

}  // namespace yoke::jim3
