// A table of how long whole commands took.
#pragma once

#include <fmt/format.h>

#include "results/report/tables.hpp"
#include "tests/rig/process.hpp"

namespace yoke::rig {

/// A row for each command that it times.
class Timings {
 public:
  void operator()(const std::string& name, const Folder& folder, const Words& arguments,
                  int trials) {
    add(name, folder.must(arguments), trials);
  }

  void add(const std::string& name, const Exit& exit, int trials) {
    const auto rate = [&](Seconds s) {
      return trials > 0 ? fmt::format("{:.0f}", trials / s.count()) : "";
    };
    table_.push_back({name, trials > 0 ? std::to_string(trials) : "",
                      fmt::format("{:.3f}", exit.wall.count()),
                      fmt::format("{:.3f}", exit.cpu.count()), rate(exit.wall), rate(exit.cpu),
                      fmt::format("{:.0f}", exit.peak_mb)});
  }

  void print() const { fmt::print("{}", aligned(table_)); }

 private:
  TextTable table_{{"command", "trials", "wall s", "CPU s", "trials/s", "trials/CPU s", "peak MB"}};
};

}  // namespace yoke::rig
