// Yoke as it is installed.
#include "tests/check.hpp"
#include "tests/rig/manual.hpp"
#include "tests/rig/process.hpp"

namespace yoke::rig {
namespace {

class Installed : public Folder {
 public:
  Installed() {
    REQUIRE(shell("cmake --install '" BUILD_FOLDER "' --prefix \"$PWD/usr\"").status == 0);
  }

  Exit shell(const std::string& script) const {
    Exit exit = Process({"bash", "-ec", "PATH=$PWD/usr/bin:$PATH\n" + script}, path()).wait();
    UNSCOPED_INFO(exit.err);
    return exit;
  }
};

TEST_CASE("The manual's plugin builds outside the tree, and its model sees its stimulus",
          "[commands]") {
  const Installed yoke;
  const std::string page = "docs/plugins.md";
  yoke.write("CMakeLists.txt", code_blocks(page, "cmake").at(0));
  yoke.write("dots.cpp", code_blocks(page, "cpp").at(0));
  yoke.write("dots.toml", code_blocks(page, "toml").at(0));
  REQUIRE(yoke.shell(code_blocks(page, "sh").at(0)).status == 0);
  CHECK(yoke.rows("SELECT response, count(*), sum(correct) FROM responses GROUP BY 1") ==
        Words{"few|5|5", "many|5|5"});

  const std::string again = "YOKE_PLUGINS=build/libdots.so yoke simulate dots.toml --model ink";
  CHECK(yoke.shell(again).out == Mentions{"there already"});
  CHECK(yoke.shell("echo changed >>build/libdots.so\n" + again).out == Mentions{"10 trials"});
  CHECK(yoke.shell("YOKE_PLUGINS=build/libdots.so:build/libdots.so yoke list").err ==
        Mentions{"'ink', and that name is taken"});
  CHECK(yoke.shell("YOKE_PLUGINS=dots.cpp yoke list").status == 2);
  CHECK(yoke.shell("yoke simulate dots.toml --model guess").err == Mentions{"unknown paradigm"});
}

TEST_CASE("The program loads no library from the folder that it is run in", "[commands]") {
  const Folder folder;
  folder.write("libsqlite3.so.0", "");
  CHECK(folder.yoke({"list"}).status == 0);
}

TEST_CASE("Bash completes commands, options, experiments and models", "[commands]") {
  const Installed yoke;
  const auto completed = [&](const std::string& words) {
    return yoke
        .shell(fmt::format(R"(. usr/share/bash-completion/completions/yoke
      COMP_WORDS=({}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _yoke; echo -n "${{COMPREPLY[*]}}")",
                           words))
        .out;
  };
  CHECK(completed("yoke sim") == "simulate");
  CHECK(completed("yoke rig c") == "check calibrate");
  CHECK(completed("yoke rig calibrate --by") == "--by-eye");
  CHECK(completed("yoke run prim") == "priming");
  CHECK(completed("yoke simulate views --model lin") == "linear-views");
}

TEST_CASE("Each link in the manual leads to a file, and to a heading there", "[unit]") {
  REQUIRE(manual_pages().size() > 30);
  for (const std::string& page : manual_pages()) {
    for (const std::string& link : broken_links(page)) FAIL_CHECK(page << " links to " << link);
  }
}

TEST_CASE("The man page gives an example of every command", "[commands]") {
  const std::string page = Folder().must({"manual"}).out;
  int commands = 0;
  for (std::size_t at = 0; (at = page.find(".SS ", at)) != std::string::npos; ++commands) {
    at += 4;
    const std::string name = page.substr(at, page.find('\n', at) - at);
    const std::size_t examples = page.find(".EX", at);
    CHECK(page.substr(examples, page.find(".EE", at) - examples) == Mentions{name.substr(2)});
  }
  CHECK(commands > 20);
}

}  // namespace
}  // namespace yoke::rig
