// JUnit XML as Jenkins and GitLab read it: a suite for each module and device, red only for the unexpected.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/results/cause_list.hpp>
#include <ocltst/results/console.hpp>

namespace ocltst::reports {
namespace {

struct TestSuite : pugi::xml_writer {
  void write(const void* data, size_t size) override { cases.append(static_cast<const char*>(data), size); }

  std::string cases;  // Already printed: a tree of a million would not fit the memory.
  uint64_t tests = 0;
  std::map<std::string_view, uint64_t> counts;  // By the name of the element that marks a case.
  double seconds = 0;
};

// XML has no way to write most control characters, U+FFFE or U+FFFF. And a server would publish any file
// that a driver's output named as an attachment.
std::string harmless(std::string_view raw) {
  std::string text = results::printable(raw, "\t\n");
  for (const auto& [bad, good] : {std::pair<std::string_view, std::string_view>{"\uFFFE", "\uFFFD"},
                                  {"\uFFFF", "\uFFFD"},
                                  {"[[ATTACHMENT|", "[[ATTACHMENT "},
                                  {"[[PROPERTY|", "[[PROPERTY "}}) {
    text = base::replaced(text, bad, good);
  }
  return text;
}

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = harmless(value).c_str();
}

std::string_view mark_of(const results::Result& result) {
  if (is_unexpected(result)) return result.death ? "error" : "failure";
  return result.status == results::Status::pass ? "" : "skipped";
}

std::string output_of(const results::Result& result, const std::filesystem::path& folder) {
  // A case that is not red has no other place for it.
  std::string text = is_unexpected(result) ? "" : meaning_of(result);
  for (const auto& extension : result.emulated) text += fmt::format("emulated: {}\n", extension);
  for (const auto& warning : result.warnings) text += fmt::format("warning: {}\n", warning);
  for (const auto& note : result.notes) text += note + "\n";
  for (const auto& measured : result.measurements)
    text += fmt::format("{}: {:.6g} {}\n", measured.name, measured.value, measured.unit);
  text = harmless(text + result.output);
  for (const auto& file : result.attachments) {
    if (file.find_first_of("[]") == std::string::npos && attached_file(folder, file))
      text += fmt::format("\n[[ATTACHMENT|{}]]\n", harmless((folder / file).string()));
  }
  return text;
}

void add_case(TestSuite& suite, const results::Result& result, const Source& run) {
  const size_t slash = result.id.rfind('/');
  std::string test = result.id.substr(0, slash);
  std::ranges::replace(test, '/', '.');
  std::string name = result.id.substr(slash + 1);
  // GitLab keeps only one of the cases that share a class and a name.
  if (run.header().devices.size() > 1 && !result.device.empty()) name += " on " + result.device;

  pugi::xml_document document;
  auto node = document.append_child("testcase");
  set(node, "classname", test);
  set(node, "name", name);
  set(node, "time", fmt::format("{:.6f}", result.seconds));
  if (const auto mark = mark_of(result); !mark.empty()) {
    const std::string remark = results::remark_on(result);
    const std::string message =
        remark.empty() ? result.message
                       : fmt::format("{} ({}) {}", name_of(result.status), remark, result.message);
    auto child = node.append_child(std::string(mark).c_str());
    set(child, "message", gist(message));
    if (mark != "skipped") {
      set(child, "type", name_of(result.status));
      child.text() = harmless(fmt::format("{}\n{}{}{}{}", message, meaning_of(result),
                                          result.death ? result.death->stacks : "",
                                          result.rerun.empty() ? "" : "rerun: ", result.rerun))
                         .c_str();
    }
    ++suite.counts[mark];
  }
  if (const auto output = output_of(result, run.folder()); !output.empty())
    node.append_child("system-out").text() = output.c_str();
  node.print(suite, "  ", pugi::format_indent, pugi::encoding_utf8, 2);
  ++suite.tests;
  suite.seconds += result.seconds;
}

void write_suite(std::ostream& stream, const std::string& name, TestSuite& suite) {
  pugi::xml_document document;
  auto node = document.append_child("testsuite");
  set(node, "name", name);
  node.append_attribute("tests") = suite.tests;
  node.append_attribute("failures") = suite.counts["failure"];
  node.append_attribute("errors") = suite.counts["error"];
  node.append_attribute("skipped") = suite.counts["skipped"];
  set(node, "time", fmt::format("{:.3f}", suite.seconds));
  // The cases go between its two tags.
  TestSuite tags;
  node.print(tags, "", pugi::format_raw | pugi::format_no_empty_element_tags);
  const size_t end_tag = tags.cases.rfind("</");
  stream << "  " << tags.cases.substr(0, end_tag) << "\n"
         << suite.cases << "  " << tags.cases.substr(end_tag) << "\n";
}

}  // namespace

void write_junit(Source& run, const Destination& to) {
  std::map<std::string, TestSuite> suites;
  const auto add_trouble = [&](const std::string& name, const results::Problem& problem) {
    add_case(suites["ocltst"],
             {.id = "ocltst/run/" + name,
              .status = results::Status::crash,
              .message = problem.message,
              .output = problem.output,
              .death = problem.death.value_or(results::Death()),
              .rerun = problem.rerun},
             run);
  };
  while (const auto record = run.next()) {
    if (const auto* result = std::get_if<results::Result>(&*record)) {
      std::string name = result->id.substr(0, result->id.find('/'));
      if (run.header().devices.size() > 1) name += " on " + result->device;
      add_case(suites[name], *result, run);
    } else if (const auto* problem = std::get_if<results::Problem>(&*record)) {
      add_trouble(fmt::format("problem{}", run.totals().problems), *problem);
    }
  }
  if (run.totals().not_run > 0)
    add_trouble("unfinished", {fmt::format("{} sub-tests have no result", run.totals().not_run)});

  to.stream << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ocltst\">\n";
  for (auto& [name, suite] : suites) write_suite(to.stream, name, suite);
  to.stream << "</testsuites>\n";
}

}  // namespace ocltst::reports
