#include "runtime/presenter/display_check.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yoke {
namespace {

using Fault = DisplayFault::Kind;

constexpr Milliseconds kMostJitter{0.2};

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// The median over all pairs of flips that lie far apart, so that a few late ones do no harm.
std::optional<Hertz> refresh_rate(const std::vector<Flip>& flips) {
  std::vector<double> rates;
  for (std::size_t from = 0; from < flips.size(); ++from) {
    for (std::size_t to = from + flips.size() / 2; to < flips.size(); ++to) {
      const Seconds time = flips[to].refresh - flips[from].refresh;
      const auto count = static_cast<double>(flips[to].count - flips[from].count);
      if (count > 0 && time > Seconds{}) rates.push_back(count / time.count());
    }
  }
  if (rates.empty()) return {};
  return Hertz{median(rates)};
}

std::optional<DisplayFault> sync_fault(const DisplayCheck& check, std::optional<Hertz> nominal) {
  const double rate = 1 / Seconds(check.interval).count();
  if (!nominal || rate > nominal->value * 1.2) {
    return {{Fault::no_vsync,
             fmt::format("no vsync: {}. Turn on vertical sync in the graphics driver, and unset "
                         "vblank_mode and __GL_SYNC_TO_VBLANK. With no monitor (Xvfb), put "
                         "virtual = true in the rig file",
                         nominal ? fmt::format("swaps take {:.2f} ms on a {:g} Hz monitor",
                                               check.interval.count(), nominal->value)
                                 : "the X server reports no monitor's refresh rate")}};
  }
  if (rate < nominal->value * 0.8) {
    return {
        {Fault::half_rate,
         fmt::format("half rate: {:.1f} frames a second on a {:g} Hz monitor. Plug in the power, "
                     "turn off power saving, mirror no other monitor, or lower the resolution",
                     rate, nominal->value)}};
  }
  if (check.jitter > kMostJitter) {
    return {
        {Fault::unsteady,
         fmt::format("unsteady clock: frame intervals vary by {:.2f} ms (SD), over the limit of "
                     "{} ms. Turn off variable refresh (FreeSync, G-Sync), close other programs "
                     "and allow real-time priority",
                     check.jitter.count(), kMostJitter.count())}};
  }
  return {};
}

}  // namespace

bool DisplayCheck::has(Fault kind) const {
  return std::ranges::contains(faults, kind, &DisplayFault::kind);
}

DisplayCheck check_display(const DisplayEvidence& evidence) {
  const std::vector<Flip>& flips = evidence.flips;
  std::vector<double> intervals;
  for (std::size_t i = 1; i < flips.size(); ++i) {
    intervals.push_back(Milliseconds(flips[i].time - flips[i - 1].time).count());
  }
  const auto count = static_cast<double>(intervals.size());
  const double mean = Milliseconds(flips.back().time - flips.front().time).count() / count;
  double squares = 0;
  for (const double interval : intervals) squares += (interval - mean) * (interval - mean);

  DisplayCheck check{refresh_rate(flips).value_or(evidence.nominal.value_or(Hertz{60})),
                     Milliseconds{median(intervals)},
                     Milliseconds{std::sqrt(squares / (count - 1))}};
  if (const auto fault = sync_fault(check, evidence.nominal); fault && !evidence.paced) {
    check.faults.push_back(*fault);
  }
  const auto add_fault = [&](Fault kind, const char* message) {
    DisplayFault& fault = check.faults.emplace_back();
    fault.kind = kind;
    fault.message = message;
  };
  if (evidence.wayland) {
    add_fault(Fault::compositor,
              "a compositor is in the way: this is a Wayland session. Log out, and "
              "choose an X11 (Xorg) session on the login screen");
  } else if (evidence.compositor) {
    add_fault(Fault::compositor,
              "a compositor is in the way. Turn off compositing (desktop effects), or "
              "use a plain window manager such as Openbox");
  }
  return check;
}

}  // namespace yoke
