// ./do bench [PART...]
#include <fmt/format.h>

#include <array>

#include "stimuli/error.hpp"
#include "tests/bench/bench.hpp"

namespace {

struct Part {
  std::string_view name;
  void (*run)();
};

constexpr auto kParts = std::to_array<Part>({{"commands", yoke::rig::bench_commands},
                                             {"analysis", yoke::rig::bench_analysis},
                                             {"models", yoke::rig::bench_models},
                                             {"hmax", yoke::rig::bench_hmax},
                                             {"scale", yoke::rig::bench_scale},
                                             {"poder", yoke::rig::bench_poder},
                                             {"situations", yoke::rig::bench_situations},
                                             {"solids", yoke::rig::bench_solids},
                                             {"spatial_terms", yoke::rig::bench_spatial_terms},
                                             {"statistics", yoke::rig::bench_statistics},
                                             {"lab", yoke::rig::bench_lab},
                                             {"tables", yoke::rig::bench_tables},
                                             {"rt", yoke::rig::bench_rt},
                                             {"voice", yoke::rig::bench_voice},
                                             {"peer", yoke::rig::bench_peer},
                                             {"durations", yoke::rig::bench_durations},
                                             {"kills", yoke::rig::bench_kills},
                                             {"soak", yoke::rig::bench_soak}});

}  // namespace

int main(int argc, char** argv) try {
  setenv("YOKE_CACHE", "", 1);
  std::vector<Part> parts;
  for (int i = 1; i < argc; ++i) parts.push_back(yoke::find_named(kParts, "part", argv[i]));
  if (parts.empty()) parts.assign(kParts.begin(), kParts.end());
  for (const Part& part : parts) {
    fmt::print("\n== {}\n", part.name);
    part.run();
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
