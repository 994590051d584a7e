#include "paradigms/blocks.hpp"

#include <algorithm>
#include <numeric>

#include "paradigms/design.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

using Block = Blocking::Block;

constexpr std::size_t kMostBlocks = 1000;

/// Parts a block by the keys that `setting` names, in order of their first appearance.
std::vector<Block> split(const Block& whole, const Design& design, const Keys& keys,
                         const Settings& table, std::string_view setting) {
  const std::vector<std::string> names = table.texts(setting);
  for (const std::string& name : names) {
    find_named(keys, "condition key", name, table.where(setting));
    if (design.adaptive && design.adaptive->key == name) {
      table.refuse(setting, "a staircase sets that key");
    }
  }
  std::vector<Block> parts;
  for (const int cell : whole.cells) {
    Condition shared = whole.shared;
    for (const std::string& name : names) {
      const auto value = value_of(design.cells[cell], name, keys);
      if (!value) table.refuse(setting, fmt::format("every condition must give {} a value", name));
      shared[name] = *value;
    }
    const auto found = std::ranges::find(parts, shared, &Block::shared);
    (found != parts.end() ? *found : parts.emplace_back(Block{shared})).cells.push_back(cell);
    if (parts.size() > kMostBlocks) {
      table.refuse(setting, fmt::format("that makes over {} parts", kMostBlocks));
    }
  }
  return parts;
}

/// A practice cell is for each group whose values it does not contradict.
std::vector<Block> share_out(Design& practice, const Blocking& tested) {
  std::vector<Block> parts;
  std::vector<Condition> cells;
  for (const Blocking::Arm& arm : tested.arms) {
    Block& part = parts.emplace_back(Block{arm.shared});
    for (Condition cell : practice.cells) {
      cell.insert(arm.shared.begin(), arm.shared.end());
      if (!matches(cell, arm.shared)) continue;
      part.cells.push_back(static_cast<int>(cells.size()));
      cells.push_back(std::move(cell));
    }
  }
  practice.cells = std::move(cells);
  return parts;
}

/// `strict` refuses a text that no block would show.
void add_instructions(const Settings& table, const Design& design, const Keys& keys, bool strict,
                      Blocking& blocking) {
  for (const Settings& item : table.tables("instructions")) {
    item.allow({"when", "text"});
    const Condition when = read_condition(item.table("when"), keys);
    bool used = false;
    for (Blocking::Arm& arm : blocking.arms) {
      for (Block& block : arm.blocks) {
        if (!when.empty() && !std::ranges::all_of(block.cells, [&](int cell) {
              return matches_with_defaults(design.cells[cell], when, keys);
            })) {
          continue;
        }
        if (!block.instructions.empty()) block.instructions += '\n';
        block.instructions += item.text("text");
        used = true;
      }
    }
    // A key that no cell has was fixed for this run, and its other values' texts are just not due.
    const bool varied = std::ranges::all_of(
        when, [&](const auto& entry) { return design.cells.front().contains(entry.first); });
    if (strict && varied && !used) {
      throw BadInput("{}: no block has {} on all its trials; check the value, and blocks.by",
                     item.where("when"), describe(when));
    }
  }
}

/// The rows of a Latin square in which each block follows each other equally often (Williams 1949).
/// An odd number of blocks needs each row backwards as well.
int latin_rows(int blocks) { return blocks % 2 == 0 || blocks == 1 ? blocks : 2 * blocks; }

int latin_entry(int blocks, int row, int place) {
  if (row >= blocks) place = blocks - 1 - place;
  const int first_row = place % 2 == 1 ? (place + 1) / 2 : blocks - place / 2;
  return (first_row + row) % blocks;
}

}  // namespace

int Blocking::groups() const {
  const int blocks = static_cast<int>(arms.front().blocks.size());
  return static_cast<int>(arms.size()) * (order == Order::counterbalanced ? latin_rows(blocks) : 1);
}

std::vector<const Block*> Blocking::blocks_of(int group, Random& random) const {
  const std::vector<Block>& blocks = arms[group % arms.size()].blocks;
  const int count = static_cast<int>(blocks.size());
  const int row = group / static_cast<int>(arms.size()) % latin_rows(count);
  std::vector<const Block*> ordered(count);
  for (int place = 0; place < count; ++place) {
    ordered[place] =
        &blocks[order == Order::counterbalanced ? latin_entry(count, row, place) : place];
  }
  if (order == Order::random) random.shuffle(ordered);
  return ordered;
}

std::optional<Blocking> read_blocking(const Settings& table, Design& design, const Keys& keys,
                                      const Settings& test, const Design* tested) {
  Blocking blocking{.shuffled = table.choice("order", {"random", "listed"}) == "random"};
  if (blocking.shuffled && !table.has("blocks") && !table.has("instructions") &&
      !test.has("between") && !test.has("instructions")) {
    return {};
  }
  const Settings blocks = table.table("blocks");
  blocks.allow({"by", "order", "rounds"});
  if (table.has("blocks") && !blocks.has("by")) blocks.refuse("by", "name a condition key");
  const std::string order = blocks.choice("order", {"counterbalanced", "random", "listed"});
  blocking.order = order == "random"   ? Blocking::Order::random
                   : order == "listed" ? Blocking::Order::listed
                                       : Blocking::Order::counterbalanced;
  blocking.rounds = blocks.whole("rounds", {1, kMostBlocks}, 1);

  Block all{{}, std::vector<int>(design.cells.size())};
  std::ranges::iota(all.cells, 0);
  const std::vector<Block> parts = tested != nullptr && tested->blocking
                                       ? share_out(design, *tested->blocking)
                                       : split(all, design, keys, table, "between");
  for (const Block& part : parts) {
    blocking.arms.push_back({part.shared, split(part, design, keys, blocks, "by")});
    if (part.cells.empty() || part.cells.size() != parts.front().cells.size() ||
        blocking.arms.back().blocks.size() != blocking.arms.front().blocks.size()) {
      throw BadInput(
          "{}: the group with {} gets {} conditions in {} blocks; give each group as "
          "many as the others, and at least one",
          table.where("conditions"), describe(part.shared), part.cells.size(),
          blocking.arms.back().blocks.size());
    }
  }
  const bool own = table.has("instructions");
  add_instructions(own ? table : test, design, keys, own, blocking);
  return blocking;
}

Arrangement arrange_blocks(const Design& design, int group, Random& random) {
  const Blocking& blocking = *design.blocking;
  const int rounds = std::min(blocking.rounds, design.repeats);
  const std::size_t total = rounds * blocking.arms.front().blocks.size();
  Arrangement trials;
  for (int round = 0, number = 1; round < rounds; ++round) {
    for (const Block* block : blocking.blocks_of(group, random)) {
      const std::size_t first = trials.size();
      for (int repeat = design.repeats * round / rounds;
           repeat < design.repeats * (round + 1) / rounds; ++repeat) {
        std::vector<int> cells = block->cells;
        if (blocking.shuffled) random.shuffle(cells);
        for (const int cell : cells) {
          trials.push_back({.cell = design.cells[cell],
                            .source = repeat * static_cast<int>(design.cells.size()) + cell});
        }
      }
      trials[first].notice =
          total == 1 ? block->instructions
                     : fmt::format("Block {} of {}.{}{}", number++, total,
                                   block->instructions.empty() ? "" : "\n", block->instructions);
    }
  }
  return trials;
}

}  // namespace yoke
