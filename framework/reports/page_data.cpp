#include <boost/beast/core/detail/base64.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include <ocltst/base/files.hpp>
#include <ocltst/reports/page_data.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::reports {
namespace {

constexpr uint64_t largest_picture = uint64_t{8} << 20;
constexpr uint64_t largest_text = uint64_t{256} << 10;
// For the files of unexpected results and for findings, and as much again for the others.
constexpr uint64_t room_for_files = uint64_t{32} << 20;

std::string base64(std::string_view bytes) {
  namespace coder = boost::beast::detail::base64;
  std::string text(coder::encoded_size(bytes.size()), '\0');
  coder::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

// In `findings`, of the run folder or of a folder in it.
std::set<std::string> findings_in(const std::filesystem::path& run_folder) {
  using Entries = std::filesystem::directory_iterator;
  std::vector<std::filesystem::path> folders = {""};
  for (const auto& entry : Entries(run_folder)) folders.push_back(entry.path().filename());
  std::set<std::string> names;
  for (const auto& folder : folders) {
    std::error_code has_none;
    for (const auto& entry : Entries(run_folder / folder / results::findings_folder_name, has_none)) {
      const auto name = folder / results::findings_folder_name / entry.path().filename();
      if (name.extension() == ".c" || name.extension() == ".cl") names.insert(name);
    }
  }
  return names;
}

// The journal's records, with plain passes in a short form; files; and last the order of devices and causes.
class RunData {
 public:
  RunData(Source& run, std::ostream& stream) : run_(run), stream_(stream), overview_(run.header()) {}

  Overview write() && {
    stream_ << "[";
    write_json(results::line_of(run_.header()));
    for (const std::string& name : findings_in(run_.folder())) add_finding(name);
    while (const auto record = run_.next()) {
      if (const auto* result = std::get_if<results::Result>(&*record)) {
        add_result(*result);
      } else if (const auto* attempt = std::get_if<results::Attempt>(&*record)) {
        add(results::line_of(*attempt));
      } else if (const auto* problem = std::get_if<results::Problem>(&*record)) {
        add(results::line_of(*problem));
        overview_.problems.push_back(problem->message);
      }
    }
    add_order();
    stream_ << "]";
    return std::move(overview_);
  }

 private:
  void add_result(const results::Result& result) {
    const size_t device = overview_.add(result);
    const Kind kind = kind_of(result);
    const bool is_bare = kind == Kind::passed && result.message.empty() && result.output.empty() &&
                         result.emulated.empty() && result.warnings.empty() && result.notes.empty() &&
                         result.attachments.empty() && result.measurements.empty();
    if (is_bare) return add(dumped({result.id, device, result.seconds}));
    add(results::line_of(result).insert(
        1, fmt::format(R"("kind":"{}",)", kind_names[static_cast<size_t>(kind)])));
    for (const auto& name : result.attachments) {
      const bool is_in_record = result.death && name.ends_with("/stacks.txt");
      if (!is_in_record) add_file(name, kind == Kind::unexpected ? room_for_news_ : room_for_rest_);
    }
  }

  void add_file(const std::string& name, uint64_t& room) {
    const auto file = attached_file(run_.folder(), name);
    if (!file) return;
    const std::string kind = file->extension();
    const bool is_picture = kind == ".png" || kind == ".svg";
    const bool is_text = kind == ".txt" || kind == ".log" || kind == ".cl" || kind == ".c";
    const uint64_t size = file_size(*file);
    if (size > std::min(room, is_picture ? largest_picture : largest_text) || (!is_picture && !is_text))
      return;
    room -= size;
    // In an <img>, an SVG runs no script and fetches nothing.
    const auto type = kind == ".png" ? "png" : "svg+xml";
    add(dumped({{"type", "file"},
                {"name", name},
                {is_text ? "text" : "picture",
                 is_text ? base::read_file(*file)
                         : fmt::format("data:image/{};base64,{}", type, base64(base::read_file(*file)))}}));
  }

  // Of one that is too large, the page still gets the comment at its top.
  void add_finding(const std::string& name) {
    constexpr size_t room_for_comment = 4096;
    const auto file = attached_file(run_.folder(), name);
    if (!file) return;
    std::string text = base::read_file(*file);
    const bool is_cut = text.size() > std::max(room_for_comment, std::min(room_for_news_, largest_text));
    if (is_cut) text.resize(room_for_comment);
    room_for_news_ -= std::min(room_for_news_, text.size());
    add(dumped({{"type", "finding"}, {"name", name}, {"text", text}, {"is_cut", is_cut}}));
    overview_.findings.push_back(name);
  }

  void add_order() {
    std::vector<std::string> devices;
    devices.reserve(overview_.devices.size());
    for (const auto& totals : overview_.devices) devices.push_back(totals.device.name);
    std::vector<std::string> causes;
    for (const results::Cause* cause : overview_.causes.by_severity()) causes.push_back(cause->key());
    add(dumped({{"type", "order"}, {"devices", devices}, {"causes", causes}}));
  }

  static std::string dumped(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }

  void add(std::string_view json) {
    stream_ << ",\n";
    write_json(json);
  }

  // With no '<', no text can end the element that holds the data.
  void write_json(std::string_view json) {
    for (size_t at = 0; (at = json.find('<')) != std::string::npos; json.remove_prefix(at + 1))
      stream_ << json.substr(0, at) << "\\u003c";
    stream_ << json;
  }

  Source& run_;
  std::ostream& stream_;
  Overview overview_;
  uint64_t room_for_news_ = room_for_files;
  uint64_t room_for_rest_ = room_for_files;
};

}  // namespace

Overview write_page_data(Source& run, std::ostream& stream) { return RunData(run, stream).write(); }

}  // namespace ocltst::reports
