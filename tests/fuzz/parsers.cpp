#include "tests/fuzz/parsers.hpp"

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "results/import_rows.hpp"
#include "runtime/devices/listeners.hpp"
#include "runtime/external/child.hpp"
#include "runtime/external/external_model.hpp"
#include "runtime/presenter/rig.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"
#include "stimuli/png.hpp"
#include "tests/rig/workbook.hpp"

extern "C" const char yoke_kite_flying_toml[];

namespace yoke::rig {
namespace {

namespace fs = std::filesystem;

void import_file(const fs::path& file, const std::string& bytes) {
  static const Experiment experiment = load_experiment({"masking"});
  write_file(file, bytes);
  read_trials(file, experiment, {});
}

void read_table(const std::string& bytes, const fs::path& folder) {
  import_file(folder / (bytes.starts_with('[') ? "t.json" : "t.csv"), bytes);
}

/// The zip's checksums would stop nearly every change, so the cells' XML is what varies.
void read_workbook_cells(const std::string& bytes, const fs::path& folder) {
  import_file(folder / "t.xlsx", workbook({{"Trials", {"observer,target,response,rt_ms", bytes}}}));
}

void begin_trials(const Experiment& experiment) {
  Schedule schedule(experiment, experiment.screen, {});
  for (int i = 0; i < 3 && !schedule.finished(); ++i) {
    schedule.record(schedule.trial().condition, true, i != 1);
  }
}

void read_experiment(const std::string& bytes, const fs::path& /*folder*/) {
  begin_trials(stored_experiment(bytes));
}

/// A COCO file, a situation or a language, by how it begins.
void read_materials(const std::string& bytes, const fs::path& folder) {
  write_file(folder / "a.png", to_png(std::vector<std::uint32_t>(64), 8));
  write_file(folder / "m", bytes);
  const bool language = bytes.starts_with('s');
  const char* setting = language                 ? "language.from"
                        : bytes.starts_with('{') ? "situation.photographs"
                                                 : "situation.from";
  begin_trials(load_experiment({language ? "spatial-terms" : "situations",
                                {fmt::format("{}={}", setting, (folder / "m").string()),
                                 language ? "preset=verify" : "title=t"},
                                {},
                                1}));
}

/// What an outside model writes, from its greeting to its third answer.
void read_protocol(const std::string& bytes, const fs::path& folder) try {
  static const Experiment experiment = load_experiment({"masking"});
  static const Briefing briefing = brief(experiment, experiment.screen);
  write_file(folder / "said", bytes);
  const ModelSheet sheet =
      external_sheet("exec:exec cat " + shell_word((folder / "said").string()), Seconds{0.2});
  Parameters parameters;
  for (const Parameter& parameter : sheet.parameters) {
    parameters[parameter.name] = parameter.fallback;
  }
  const auto model = sheet.make(parameters);
  const auto observer = model->observer({});
  observer->study(briefing);
  const Trial trial = Schedule(experiment, experiment.screen, {}).trial();
  for (int i = 0; i < 3; ++i) {
    observer->respond(present(experiment, trial, experiment.screen, {}, false));
  }
} catch (const std::runtime_error& error) {
  throw BadInput("{}", error.what());  // A model's fault ends the command with a message.
}

void read_rig(const std::string& bytes, const fs::path& /*folder*/) {
  parse_rig(bytes, "rig.toml").curves();
}

/// The first byte says into what pieces the rest is cut.
void read_devices_bytes(const std::string& bytes, const fs::path& /*folder*/) {
  TrackerLog log;
  const std::size_t piece = 1 + static_cast<unsigned char>(bytes[0]) % 64;
  for (const auto& listener : {open_gaze_listener(log), xid_listener(false, [](const Press&) {})}) {
    for (std::size_t at = 1; at < bytes.size(); at += piece) {
      listener(std::string_view(bytes).substr(at, piece), Instant{Milliseconds(at)});
    }
  }
}

void read_still(const std::string& bytes, const fs::path& /*folder*/) {
  picture_from_bytes(bytes).bounds();
}

/// But for those that hold whole sets of drawings, which are slow to read.
std::vector<std::string> small_experiments() {
  std::vector<std::string> texts;
  for (const char* name : {"crowding", "crowding-ring", "crowding-vernier", "search", "views",
                           "posner", "masking", "contrast-sensitivity"}) {
    texts.push_back(load_experiment({name}).resolved);
  }
  return texts;
}

}  // namespace

std::vector<Parser> parsers() {
  return {
      {"table",
       read_table,
       {"Title\r\nObserver;target;isi_ms;response;rt_ms;valid\r\n\"a "
        "\"\"b\"\"\";D;16,5;H;1.234,5;yes\r\n",
        "isi_ms,target,trials.thisN,resp.keys,resp.corr,resp.rt,participant,session,expName\n"
        "17,D,0,\"['d', 'h']\",1,\"[0.5, 0.75]\",p7,002,e\n",
        "correct,correct_response,practice,response,response_time,subject_nr,target\n1,d,no,d,512,"
        "3,D\n",
        R"([{"trial_type":"html-keyboard-response","trial_index":0,"observer":"s","isi_ms":17,"target":"D","response":"d","rt":400}])"}},
      {"workbook",
       read_workbook_cells,
       {R"(S1, t="inlineStr"><is><r><t>D</t></r></is>,H, s="2"><f>1+1</f><v>412</v>)",
        R"( s="1"><v>45322</v>,D, t="str"><v>H</v>,500)"}},
      {"experiment", read_experiment, small_experiments()},
      {"materials",
       read_materials,
       {R"(sentence = "{trajector} {term} {landmark}"
nouns = { circle = "Kreis" }
taught = ["circle", "square"]
lessons = 2
scenes.high = { places = [{ direction_deg = 90, spread_deg = 9, min_gap_deg = 4 }] }
still.above = { examples = ["on-top"], counterexamples = ["high"], says = "auf" })",
        yoke_kite_flying_toml,
        R"({"categories": [{"id": 3, "name": "person"}],
"images": [{"id": 7, "file_name": "a.png", "width": 8, "scene": "typical"}],
"annotations": [{"image_id": 7, "category_id": 3, "bbox": [1, 2, 3, 50], "iscrowd": 0}]})"}},
      {"protocol",
       read_protocol,
       {R"({"type":"hello","protocol":1,"name":"m","role":"observer","version":"1","parameters":[{"name":"p","default":1,"low":0,"high":2}]}
{"type":"working","bytes":2}
ab{"type":"ready"}
{"type":"look","interval":1,"frame":0,"width":9,"height":7,"field_deg":3,"attend":0.5}
{"type":"answer","answer":"D","time":3,"detail":{"a":[1]}}
{"type":"answer","answer":null}
{"type":"answer","answer":"H"}
)"}},
      {"rig", read_rig, {R"(width_cm = 40
distance_cm = 57
trigger = "5"
box = { port = "/dev/null", protocol = "xid", buttons = { 1 = "f" } }
markers = { udp = "127.0.0.1:5005", pulse_ms = 5 }
gaze = { open_gaze = "127.0.0.1", radius_deg = 1.5 }
[calibration]
by = "photometer"
grey = { 0 = 0.5, 32 = 1.5, 64 = 5, 96 = 12, 128 = 22, 160 = 36, 192 = 54, 224 = 75, 255 = 100 })"}},
      {"devices",
       read_devices_bytes,
       {"7<REC TIME=\"1.5\" BPOGX=\"0.5\" BPOGY=\"0.25\" BPOGV=\"1\" />\r\n"
        "_xid0k0\x01\x02\x03\x04"}},
      {"still",
       read_still,
       {picture_to_bytes({Light::grey(0.5), {{{3, 4, 2, 1}, {0.25, 0.75}}}})}}};
}

}  // namespace yoke::rig
