// One page that needs no network. The run is data in it, which page/report.js shows.
#include <boost/beast/core/detail/base64.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ocltst/base/files.hpp>
#include <ocltst/reports/report.hpp>

namespace ocltst::reports {
namespace {

constexpr uint64_t largest_picture = uint64_t{8} << 20;
constexpr uint64_t largest_text = uint64_t{256} << 10;
// For the files of unexpected results, and as much again for the others.
constexpr uint64_t room_for_files = uint64_t{32} << 20;

std::string base64(std::string_view bytes) {
  namespace coder = boost::beast::detail::base64;
  std::string text(coder::encoded_size(bytes.size()), '\0');
  coder::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

// Writes an array of the journal's records, of files, and of plain passes in a short form.
class RunData {
 public:
  RunData(Source& run, std::ostream& stream) : run_(run), stream_(stream) {}

  void write() {
    stream_ << "[";
    write_json(results::line_of(run_.header()));
    while (const auto record = run_.next()) {
      if (const auto* result = std::get_if<results::Result>(&*record)) {
        add_result(*result);
      } else if (std::holds_alternative<results::Attempt>(*record)) {
        add(results::line_of(std::get<results::Attempt>(*record)));
      } else if (std::holds_alternative<results::Problem>(*record)) {
        add(results::line_of(std::get<results::Problem>(*record)));
      }
    }
    add(results::line_of(run_.totals()));
    stream_ << "]";
  }

 private:
  void add_result(const results::Result& result) {
    const auto& devices = run_.header().devices;
    const auto device = std::ranges::find(devices, result.device, &results::Device::name);
    const bool is_bare = result.status == results::Status::pass && device != devices.end() &&
                         result.verdict == results::Verdict::plain && result.message.empty() &&
                         result.output.empty() && result.emulated.empty() && result.warnings.empty() &&
                         result.notes.empty() && result.attachments.empty() && result.measurements.empty();
    if (is_bare) return add(dumped({result.id, device - devices.begin(), result.seconds}));
    add(results::line_of(result));
    for (const auto& name : result.attachments) add_file(name, room_[is_unexpected(result) ? 1 : 0]);
  }

  void add_file(const std::string& name, uint64_t& room) {
    const auto file = attached_file(run_.folder(), name);
    if (!file) return;
    const std::string kind = file->extension();
    const bool is_picture = kind == ".png" || kind == ".svg";
    const bool is_text = kind == ".txt" || kind == ".log" || kind == ".cl";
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
  std::array<uint64_t, 2> room_ = {room_for_files, room_for_files};
};

}  // namespace

void write_html(Source& run, const Destination& to) {
  const std::string page = base::read_file(to.page_parts / "report.html");
  std::string_view rest = page;
  for (size_t open = 0; (open = rest.find("{{")) != std::string::npos;) {
    const size_t close = rest.find("}}", open);
    const std::string_view part = rest.substr(open + 2, close - open - 2);
    to.stream << rest.substr(0, open);
    if (part == "run") {
      RunData(run, to.stream).write();
    } else {
      to.stream << base::read_file(to.page_parts / part);
    }
    rest.remove_prefix(close + 2);
  }
  to.stream << rest;
}

}  // namespace ocltst::reports
