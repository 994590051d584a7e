#include "model/jim3/explanation.hpp"

#include <fmt/format.h>

#include <numeric>

namespace yoke::jim3 {
namespace {

constexpr int kZoom = 3;
constexpr std::size_t kLeaders = 4;

struct Tint {
  std::string_view name;
  Light light;
};

constexpr std::array<Tint, kMostGeons> kGeonTints{{{"blue", {0.35F, 0.58F, 0.95F}},
                                                   {"orange", {1, 0.52F, 0.2F}},
                                                   {"green", {0.35F, 0.75F, 0.35F}},
                                                   {"pink", {0.95F, 0.45F, 0.65F}},
                                                   {"yellow", {0.92F, 0.85F, 0.2F}}}};

/// In the order of VertexKind.
constexpr std::array<Light, 4> kVertexLights{
    {Light::grey(0.25F), {0, 0.3F, 0.01F}, {0, 0.04F, 0.8F}, {0.8F, 0, 0}}};

void dab(Patch& patch, Spot spot, float radius, Light light) {
  const Spot centre = spot * kZoom;
  const int reach = static_cast<int>(radius) + 1;
  const Rect box =
      overlap(patch.rect, {static_cast<int>(centre.x) - reach, static_cast<int>(centre.y) - reach,
                           2 * reach + 1, 2 * reach + 1});
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      const float cover = ramp(length(centre_of_cell(x, y) - centre), radius + 0.5F, radius - 0.5F);
      for (int channel = 0; channel < 3; ++channel) {
        float& value = *patch.at(channel, x, y);
        value += cover * (light.channel(channel) - value);
      }
    }
  }
}

void stroke(Patch& patch, Spot from, Spot to, float radius, Light light) {
  const int steps = 1 + static_cast<int>(2 * kZoom * length(to - from));
  for (int i = 0; i < steps; ++i) {
    dab(patch, from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps)), radius,
        light);
  }
}

Explanation::Chart firing_chart(std::string_view role, const Parse& parse,
                                const Recognition& recognition) {
  Explanation::Chart chart{fmt::format("{}: which geons are firing", role), "Iteration"};
  // Each has a lane of its own, or geons that fire together would hide each other.
  const auto lanes = static_cast<float>(parse.geons.size());
  for (std::size_t geon = 0; geon < parse.geons.size(); ++geon) {
    std::vector<float> trace;
    for (const Firing firing : recognition.firing) {
      trace.push_back((lanes - static_cast<float>(geon) - (firing[geon] ? 0.25F : 1)) / lanes);
    }
    chart.traces.emplace_back(fmt::format("{} geon", kGeonTints[geon].name), std::move(trace));
  }
  return chart;
}

Explanation::Chart identity_chart(std::string_view role, const Recognition& recognition,
                                  const std::vector<std::string>& names) {
  Explanation::Chart chart{fmt::format("{}: the leading units of layer 8", role), "Iteration"};
  std::vector<std::size_t> leaders(names.size());
  std::ranges::iota(leaders, 0);
  std::ranges::stable_sort(leaders, std::greater{},
                           [&](std::size_t unit) { return recognition.identities.back()[unit]; });
  leaders.resize(std::min(leaders.size(), kLeaders));
  for (const std::size_t unit : leaders) {
    std::vector<float> trace;
    for (const std::vector<float>& units : recognition.identities) trace.push_back(units[unit]);
    chart.traces.emplace_back(names[unit], std::move(trace));
  }
  return chart;
}

}  // namespace

Picture draw_parse(const Parse& parse) {
  const Rect rect{0, 0, parse.lines.width * kZoom, parse.lines.height * kZoom};
  Patch patch{rect, std::vector<float>(3 * rect.area(), 1)};
  for (std::size_t geon = 0; geon < parse.geons.size(); ++geon) {
    for (const int surface : parse.geons[geon].surfaces) {
      for (const Spot cell : parse.regions[surface].cells) {
        dab(patch, cell, 0.7F * kZoom, kGeonTints[geon].light);
      }
    }
  }
  for (const Surface& surface : parse.surfaces) {
    const auto& midline = surface.major_axis.midline;
    for (std::size_t i = 1; i < midline.size(); ++i) {
      stroke(patch, midline[i - 1], midline[i], 0.8F, Light::grey(1));
    }
  }
  for (const Region& region : parse.regions) {
    Spot from = region.outline.back().at;
    for (const Edge& edge : region.outline) {
      stroke(patch, std::exchange(from, edge.at), edge.at, 0.7F, Light::grey(0));
    }
  }
  for (const Vertex& vertex : parse.vertices) {
    dab(patch, vertex.at, vertex.kind == VertexKind::ell ? 3 : 4.5F,
        kVertexLights[static_cast<std::size_t>(vertex.kind)]);
  }
  return {Light::grey(1), {std::move(patch)}};
}

void explain_figure(std::string_view role, const Parse& parse, const Recognition& recognition,
                    const std::vector<std::string>& names, Explanation& explanation) {
  if (!parse.geons.empty()) {
    explanation.images.push_back(
        {fmt::format("{}: a colour for each geon, and white axes. Vertices: grey L, green fork, "
                     "blue arrow or tangent Y, red T",
                     role),
         draw_parse(parse)});
    explanation.charts.push_back(firing_chart(role, parse, recognition));
  }
  explanation.charts.push_back(identity_chart(role, recognition, names));
}

}  // namespace yoke::jim3
