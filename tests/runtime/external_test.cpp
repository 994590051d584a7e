#include <fmt/format.h>

#include "runtime/external/network.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"
#include "tests/rig/python_models.hpp"

namespace yoke::rig {
namespace {

/// 6 trials of practice and 24 of a lone letter.
Words read_letters(const std::string& model, const Words& more = {}) {
  return Words{"simulate",  "crowding", "--model",      model,       "--set",
               "axis=none", "--set",    "size_deg=1.5", "--repeats", "3"} +
         more;
}

TEST_CASE("The camera averages light, then encodes it as sRGB", "[unit]") {
  Picture picture{Light::grey(0), {{{10, 10, 64, 64}, {}}}};
  for (int i = 0; i < 64 * 64; ++i) picture.patches[0].light.push_back(static_cast<float>(i % 2));
  const auto byte = [](const std::string& image, int at) {
    return static_cast<unsigned char>(image[at]) + 0;
  };
  // Half the light is 1.055 * 0.5^(1 / 2.4) - 0.055 = 0.7354 of 255.
  CHECK(byte(photograph(picture, {{Pixels{42}, Pixels{42}}, Pixels{8}, Pixels{8}}, {1, 1}), 0) ==
        188);

  picture = {{0, 0, 1}, {{{4, 6, 2, 1}, {1, 0, 0, 1, 0, 0}}}};
  CHECK(photograph(picture, {{Pixels{5.5}, Pixels{7}}, Pixels{3}, Pixels{2}}, {3, 2}) ==
        std::string("\xFF\0\0"
                    "\0\xFF\0"
                    "\0\0\xFF"
                    "\0\0\xFF"
                    "\0\0\xFF"
                    "\0\0\xFF",
                    18));
}

TEST_CASE("The camera's field is as many degrees wide as it is told, wherever it points",
          "[unit]") {
  const Screen screen{1000, 1000, Centimetres{100}, Centimetres{50}, Hertz{60}};
  const Rect subject{990, 490, 20, 20};  // 50 cm, so 45 degrees, to the right.
  const Shot ahead = frame_shot(subject, screen, {}, {Degrees{10}, 0}, {8, 8});
  CHECK(ahead.centre.x.value == 500);
  CHECK(ahead.width.value == Approx(1000 * std::tan(radians(Degrees{5}))));
  const Shot aside = frame_shot(subject, screen, {}, {Degrees{10}, 1}, {8, 8});
  CHECK(aside.width.value ==
        Approx(500 * (std::tan(radians(Degrees{50})) - std::tan(radians(Degrees{40})))));
  CHECK(frame_shot(subject, screen, {}, {}, {16, 8}).width.value == 40);
}

TEST_CASE("A network's labels name its answer, and ImageNet's need not be given", "[unit]") {
  const auto answer = [](const Words& labels, std::size_t outputs, int strongest) {
    const ModelSheet sheet = network_sheet({"net", {4, 4}, labels, [&](const std::string&) {
                                              std::vector<float> logits(outputs, -1);
                                              logits[strongest] = 5;
                                              return logits;
                                            }});
    const auto model = sheet.make(resolve_parameters(sheet, {}));
    const auto observer = model->observer({});
    const Screen screen{100, 100, Centimetres{10}, Centimetres{50}, Hertz{60}};
    observer->study({.question = {{"bear", "cat", "oven"}}, .screen = screen});
    const Film blank = [](Frames) { return std::make_shared<const Picture>(); };
    return *observer->respond({.screen = screen, .intervals = {{.film = blank, .timed = true}}})
                .answer;
  };
  CHECK(answer({"oven", "cat", "bear", "cat"}, 4, 3) == "cat");
  CHECK(answer({}, 1000, 281) == "cat");   // Tabby.
  CHECK(answer({}, 1001, 767) == "oven");  // Rotisserie.
  CHECK(refusal([&] { answer({}, 10, 0); }) == Mentions{"cannot tell which output"});
}

TEST_CASE("A Python observer sees the pixels, gets feedback, and has its reports stored",
          "[commands]") {
  const Folder folder;
  folder.must(read_letters(python_model("matcher.py"), {"--sweep", "noise=0,100", "--jobs", "1"}));
  CHECK(folder.number("SELECT avg(correct) FROM responses WHERE params ->> 'noise' = 0") > 0.9);
  CHECK(folder.number("SELECT avg(correct) FROM responses WHERE params ->> 'noise' = 100") < 0.4);
  // The fixation cross is black, and 150 ms is 9 frames.
  CHECK(folder.rows(
            "SELECT DISTINCT observer, model_time, detail FROM responses WHERE trial_index = 9") ==
        Words{R"(exec:matcher:001|10.0|{"centre":0.0,"frames":9,"told":6})"});
}

TEST_CASE("A model that fails in a trial gets a clear error, and its finished trials stay",
          "[commands]") {
  const auto [fault, cause] =
      GENERATE(std::pair{"crash", "was killed by signal 9 (Killed) in trial 5"},
               std::pair{"raise", "reported \"ValueError: no such layer\" in trial 5"},
               std::pair{"peek", "asked for frame 99, which is not from 0 to 8"},
               std::pair{"nonsense", "answered \"banana\", which is none of the options"});
  const Folder folder;
  const Exit exit = folder.yoke(read_letters(python_model(fmt::format("matcher.py {}", fault))));
  CHECK(exit.status == 1);
  CHECK(exit.err == Mentions{cause});
  CHECK(folder.number("SELECT count(*) FROM responses") == 5);
}

TEST_CASE("A shell script can be a model, and is stopped if it hangs or babbles", "[commands]") {
  const auto [third_trial, cause] =
      GENERATE(std::pair{"sleep 600", "did not reply for 3 s (see --timeout) in trial 2"},
               std::pair{"echo Loading...", "wrote \"Loading...\", which is not a message"},
               std::pair{"cat /dev/zero", "sent a line of over"},
               std::pair{R"(echo '{"type":"answer"}')", "key 'answer' not found"},
               std::pair{R"(echo '{"type":"answer","answer":"D","time":"soon"}')",
                         "faulty message in trial 2"},
               std::pair{"exit 3", "ended with status 3 in trial 2"});
  const Folder folder;
  folder.write("model.sh", fmt::format(R"(
    read -r _; echo '{{"type":"hello","protocol":1,"role":"observer","name":"sh"}}'
    read -r _; echo '{{"type":"working"}}'; echo '{{"type":"ready"}}'
    for _ in 1 2; do read -r _; echo '{{"type":"answer","answer":"D"}}'; done
    read -r _; {})",
                                       third_trial));
  const Exit exit = folder.yoke(
      read_letters("exec:sh model.sh", {"--set", "practice.repeats=0", "--timeout", "3"}));
  CHECK(exit.status == 1);
  CHECK(exit.err == Mentions{cause});
  CHECK(folder.rows("SELECT response FROM responses") == Words{"D", "D"});
}

TEST_CASE("A model that cannot start is bad input", "[commands]") {
  const auto [model, cause] =
      GENERATE(std::pair{"exec:./absent", "ended with status 127 as it started"},
               std::pair{"exec:", "give exec:COMMAND"},
               std::pair{R"(exec:echo '{"type":"hello","protocol":2}')", "speaks protocol 2"});
  const Exit exit = Folder().yoke(read_letters(model));
  CHECK(exit.status == 2);
  CHECK(exit.err == Mentions{cause});
}

TEST_CASE("A Python observer can be fitted, and the fit does not run its command", "[commands]") {
  const Folder folder;
  const std::string model = python_model("matcher.py");
  folder.must(read_letters("poder", {"--subjects", "2"}));
  const Exit fit = folder.must({"fit", "crowding", "--model", model, "--to", "poder", "--name",
                                "mine", "--folds", "2", "--simulated", "24"});
  CHECK(fit.out == Mentions{"matcher.py' --param noise="});
  CHECK(folder.yoke(read_letters("mine")).err == Mentions{"runs no command"});
}

TEST_CASE("A model that has changed, or is not seeded, does not continue an earlier run",
          "[commands]") {
  const Folder folder;
  const Words unseeded =
      read_letters(python_model("matcher.py unseeded weights"), {"--param", "noise=100"});
  folder.write("weights", "1");
  folder.must(unseeded + Words{"--trials", "20"});
  CHECK(folder.yoke(unseeded).err == Mentions{"did not repeat trial"});
  folder.write("weights", "2");
  folder.must(unseeded);
  CHECK(folder.rows("SELECT count(*) FROM responses GROUP BY params ORDER BY 1") ==
        Words{"20", "30"});
}

TEST_CASE("A network learns from examples or from study events, and knows nothing it cannot see",
          "[commands]") {
  const Folder folder;
  const std::string pixels = python_model("pixels.py");
  const auto accuracy = [&](const std::string& db, const Words& command) {
    folder.must(command + Words{"--db", db});
    return folder.number("SELECT avg(correct) FROM responses", db);
  };
  CHECK(accuracy("seen.db", read_letters(pixels)) > 0.9);
  CHECK(accuracy("unseen.db",
                 read_letters(pixels, {"--param", "attend=0", "--param", "field_deg=2"})) < 0.4);
  for (const char* preset : {"preset=yes-no", "preset=2afc"}) {
    CHECK(accuracy(preset, {"simulate", "views", "--model", pixels, "--set", preset, "--set",
                            "angle_deg=0", "--repeats", "4"}) > 0.85);
  }
  CHECK(folder.yoke(read_letters(python_model("pixels.py nan"))).err == Mentions{"NaN"});
}

TEST_CASE("Without ONNX Runtime, Yoke runs and says how to get it", "[commands]") {
  const Folder folder;
  std::filesystem::copy_file(yoke_command({})[0], folder / "yoke");
  const Exit exit =
      Process(Words{folder / "yoke"} + read_letters("onnx:net.onnx"), folder.path()).wait();
  CHECK(exit.status == 2);
  CHECK(exit.err == Mentions{"built without ONNX Runtime"});
}

#ifdef WITH_ONNX
/// x -> Flatten -> flat -> `last` -> y, as a protocol buffer with the fields of onnx.proto.
std::string tiny_network(const std::vector<int>& shape, const std::string& last) {
  const auto number = [](int field, int value) {
    return std::string{static_cast<char>(field << 3), static_cast<char>(value)};
  };
  const auto nested = [](int field, const std::string& bytes) {
    return std::string{static_cast<char>(field << 3 | 2), static_cast<char>(bytes.size() | 128),
                       static_cast<char>(bytes.size() >> 7)} +
           bytes;
  };
  const auto node = [&](const std::string& in, const std::string& kind, const std::string& out) {
    return nested(1, nested(1, in) + nested(2, out) + nested(4, kind));
  };
  std::string sides;
  for (const int side : shape) sides += nested(1, side > 0 ? number(1, side) : nested(2, "any"));
  const std::string input = nested(1, "x") + nested(2, nested(1, number(1, 1) + nested(2, sides)));
  const std::string graph = node("x", "Flatten", "flat") + node("flat", last, "y") +
                            nested(2, "tiny") + nested(11, input) + nested(12, nested(1, "y"));
  return number(1, 7) + nested(8, number(2, 13)) + nested(7, graph);
}

TEST_CASE("An ONNX network answers exactly as the same network in Python does", "[commands]") {
  const Folder folder;
  const auto answers = [&](const std::string& model) {
    const std::string db = hash_of(model).hex();
    folder.must({"simulate", "crowding", "--model", model, "--repeats", "3", "--db", db});
    return folder.rows("SELECT response, detail FROM responses ORDER BY trial_index", db);
  };
  const Words expected = answers(python_model("pixels.py"));
  folder.write("plain.onnx", tiny_network({1, 3, 16, 16}, "Identity"));
  CHECK(answers("onnx:plain.onnx") == expected);

  // Its last layer takes the logarithm of negative numbers.
  folder.write("it's deep.onnx", tiny_network({0, 3, 0, 0}, "Log"));
  folder.write("deep.toml", "file = \"it's deep.onnx\"\nlayer = 'flat'\nsize_px = 16");
  CHECK(answers("onnx:deep.toml") == expected);
  CHECK(folder.yoke(read_letters("onnx:it's deep.onnx")).err == Mentions{"NaN"});

  folder.write("grey.onnx", tiny_network({1, 20, 16, 1}, "Identity"));
  folder.must(read_letters("onnx:grey.onnx"));
  CHECK(folder.number("SELECT avg(correct) FROM responses WHERE observer = 'onnx:grey:001'") > 0.9);
}

TEST_CASE("A network that may want its pixels scaled otherwise runs once that is stated",
          "[commands]") {
  const Folder folder;
  // The field producer_name.
  folder.write("net.onnx", "\x12\x07pytorch" + tiny_network({1, 3, 16, 16}, "Identity"));
  const Exit bare = folder.yoke(read_letters("onnx:net.onnx"));
  CHECK(bare.status == 2);
  CHECK(bare.err == Mentions{"how to scale its pixels"});
  folder.write("net.toml", "file = 'net.onnx'\nmean = 0.45\nsd = 0.22");
  folder.must(read_letters("onnx:net.toml"));
  CHECK(folder.number("SELECT avg(correct) FROM responses") > 0.9);
}

TEST_CASE("A file that is not an image network is refused with the cause", "[commands]") {
  const Folder folder;
  folder.write("text.onnx", "not a network");
  folder.write("flat.onnx", tiny_network({1, 10}, "Identity"));
  folder.write("net.onnx", tiny_network({1, 3, 16, 16}, "Identity"));
  folder.write("slip.toml", "file = 'net.onnx'\nlayers = 'flat'");
  folder.write("layer.toml", "file = 'net.onnx'\nlayer = 'pool'");
  for (const auto& [file, cause] : {std::pair{"absent.onnx", "cannot read absent.onnx"},
                                    {"text.onnx", "parsing failed"},
                                    {"flat.onnx", "must take one image"},
                                    {"slip.toml", "slip.toml:2"},
                                    {"layer.toml", "pool"}}) {
    const Exit exit = folder.yoke(read_letters(fmt::format("onnx:{}", file)));
    CHECK(exit.status == 2);
    CHECK(exit.err == Mentions{cause});
  }
}
#endif

}  // namespace
}  // namespace yoke::rig
