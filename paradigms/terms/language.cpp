#include "paradigms/terms/language.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "paradigms/terms/shapes.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

extern "C" const char yoke_scenes_toml[], yoke_english_toml[], yoke_japanese_toml[];

namespace yoke {
namespace {

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

Place read_place(const Settings& table, bool moving) {
  table.allow({"at", "direction_deg", "spread_deg", "min_gap_deg", "max_gap_deg"});
  const std::string at = table.choice("at", {"apart", "touching", "inside"});
  const double widest = moving ? 4 : 9;  // More would leave the field.
  const double least = table.number("min_gap_deg", {0.5, widest}, 1);
  return {at == "apart"    ? Place::At::apart
          : at == "inside" ? Place::At::inside
                           : Place::At::touching,
          Degrees{table.number("direction_deg", {-720, 720}, 0)},
          Degrees{table.number("spread_deg", {0, 180}, 20)}, Degrees{least},
          Degrees{table.number("max_gap_deg", {least, widest}, std::max(least, moving ? 2.5 : 8))}};
}

Relation read_relation(const Settings& scenes, const std::string& name) {
  constexpr std::size_t kMostPlaces = 16;
  if (name == "grid") scenes.refuse(name, "that name is kept for the cells of the grid");
  const Settings table = scenes.table(name);
  table.allow({"places", "curved", "mirrored", "turned"});
  Relation relation{name,
                    {},
                    table.flag("curved", false),
                    table.flag("mirrored", false),
                    table.flag("turned", false)};
  const std::vector<Settings> places = table.tables("places");
  if (places.empty() || places.size() > kMostPlaces) {
    table.refuse("places",
                 fmt::format("give one for a picture, or up to {} for a movie", kMostPlaces));
  }
  for (const Settings& place : places) {
    relation.places.push_back(read_place(place, places.size() > 1));
    if (relation.curved && relation.places.back().at != Place::At::apart) {
      place.refuse("at", "a curved path stays apart from the landmark");
    }
  }
  return relation;
}

std::vector<std::string> read_scene_names(const Settings& table, std::string_view list, bool moving,
                                          const Language& language) {
  std::vector<std::string> scenes;
  for (const Relation& relation : language.relations) {
    if (relation.moving() == moving) scenes.push_back(relation.name);
  }
  std::vector<std::string> names = table.texts(list);
  for (const std::string& name : names) {
    require_known(scenes, moving ? "moving scene" : "still scene", name, table.where(list));
  }
  return names;
}

bool is_noun(const std::string& word, const Language& language) {
  return std::ranges::any_of(language.nouns, [&](const auto& noun) { return noun.second == word; });
}

void refuse_nouns(const Settings& table, std::string_view key, const std::string& text,
                  const Language& language) {
  for (const std::string& word : words_in(text)) {
    if (is_noun(word, language)) {
      table.refuse(key, fmt::format("'{}' names a shape; use another word", word));
    }
  }
}

Term read_term(const Settings& table, const std::string& name, bool moving,
               const Language& language) {
  table.allow({"says", "examples", "counterexamples"});
  Term term{name, table.text("says", name), moving,
            read_scene_names(table, "examples", moving, language),
            read_scene_names(table, "counterexamples", moving, language)};
  if (words_in(term.says).empty()) table.refuse("says", "give the term's words");
  refuse_nouns(table, "says", term.says, language);
  for (const Term& other : language.terms) {
    if (words_in(other.says) == words_in(term.says)) {
      table.refuse("says", fmt::format("the {} term {} already says '{}'; use other words",
                                       other.moving ? "moving" : "still", other.name, other.says));
    }
  }
  if (term.examples.empty()) table.refuse("examples", "list the scenes that it is true of");
  for (const std::string& scene : term.counterexamples) {
    if (std::ranges::contains(term.examples, scene)) {
      table.refuse("counterexamples",
                   fmt::format("{} is an example too; keep one of the two", scene));
    }
  }
  return term;
}

void read_nouns(const Settings& table, Language& language) {
  const Settings nouns = table.table("nouns");
  nouns.allow(shape_names());
  for (const std::string& shape : shape_names()) {
    const std::string noun = nouns.text(shape, shape);
    if (words_in(noun) != std::vector{noun} || is_noun(noun, language)) {
      nouns.refuse(shape, "give one word, which no other shape has");
    }
    language.nouns[shape] = noun;
  }
  language.taught = table.texts("taught");
  std::erase_if(
      language.taught, [&, seen = std::map<std::string, int>()](const auto& shape) mutable {
        return seen[require_known(shape_names(), "shape", shape, table.where("taught"))]++ > 0;
      });
  if (language.taught.size() < 2) table.refuse("taught", "list two or more shapes");
}

std::string read_pattern(const Settings& table, const Language& language) {
  std::string pattern = table.text("sentence");
  const std::vector<std::string> words = words_in(pattern);
  const auto once = [&](const char* slot) { return std::ranges::count(words, slot) == 1; };
  if (!once("{trajector}") || !once("{term}") || !once("{landmark}") ||
      pattern.find("{landmark}") < pattern.find("{trajector}")) {
    table.refuse("sentence",
                 "give {trajector}, {term} and {landmark} once each, with spaces between, and the "
                 "trajector before the landmark");
  }
  refuse_nouns(table, "sentence", pattern, language);
  return pattern;
}

}  // namespace

std::vector<std::string> Language::term_names() const {
  std::vector<std::string> names;
  for (const Term& one : terms) {
    if (!std::ranges::contains(names, one.name)) names.push_back(one.name);
  }
  return names;
}

const Term* Language::term(std::string_view name, bool moving) const {
  const auto found = std::ranges::find_if(
      terms, [&](const Term& one) { return one.name == name && one.moving == moving; });
  return found == terms.end() ? nullptr : &*found;
}

std::string Language::sentence(const std::string& trajector, const Term& term,
                               const std::string& landmark) const {
  std::string text = pattern;
  boost::replace_first(text, "{landmark}", nouns.at(landmark));
  boost::replace_first(text, "{trajector}", nouns.at(trajector));
  boost::replace_first(text, "{term}", term.says);
  return text;
}

void gather_language(Settings& file) {
  Settings table = file.table("language");
  if (table.names().empty()) {
    throw BadInput(R"({} needs a language; add [language] with from = "english")",
                   file.text("name"));
  }
  const auto take = [&](std::string_view toml, std::string_view name) {
    table.merge(Settings::parse(toml, name), Settings::Clash::keep);
  };
  if (const std::string from = table.text("from", ""); from == "english" || from == "japanese") {
    take(from == "english" ? yoke_english_toml : yoke_japanese_toml, from);
  } else if (table.has("from")) {
    const std::filesystem::path path = table.path("from");
    if (!std::filesystem::is_regular_file(path)) {
      table.refuse("from", "give english, japanese or a TOML file that exists");
    }
    take(read_text(path, 1), path.string());
    if (!table.has("sentence")) {
      throw BadInput(R"({}: sentence is missing; begin with sentence = "{}")", path.string(),
                     "{trajector} {term} {landmark}");
    }
  }
  take(yoke_scenes_toml, "the built-in scenes");
}

Language read_language(const Settings& table) {
  constexpr std::size_t kMostTerms = 100;
  Language language;
  table.allow({"from", "sentence", "nouns", "taught", "lessons", "scenes", "still", "moving"});
  read_nouns(table, language);
  language.pattern = read_pattern(table, language);
  language.lessons = table.whole("lessons", {1, 1000});
  for (const std::string& name : table.table("scenes").names()) {
    language.relations.push_back(read_relation(table.table("scenes"), name));
  }
  for (const bool moving : {false, true}) {
    const Settings terms = table.table(moving ? "moving" : "still");
    for (const std::string& name : terms.names()) {
      if (language.terms.size() == kMostTerms) {
        terms.refuse(name, fmt::format("a language has at most {} terms", kMostTerms));
      }
      language.terms.push_back(read_term(terms.table(name), name, moving, language));
    }
  }
  if (language.terms.empty()) {
    throw BadInput("{}: the language has no terms; add a table such as [still.above]",
                   table.where("from"));
  }
  return language;
}

}  // namespace yoke
