// Lines, sections and keys.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

#include "argument.hpp"
#include "format.hpp"
#include "words.hpp"

namespace ocltst::kerneltests {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

size_t line_at(std::string_view text, size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string_view cut_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Without its comment, and with plain spaces for those that come from a web page.
std::string meaningful(std::string_view line) {
  return base::replaced(line.substr(0, line.find('#')), "\u00a0", " ");
}

// What is between the brackets, if the line is a section's heading.
std::optional<std::string> heading(std::string_view line) {
  const std::string text(base::trimmed(meaningful(line)));
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  return base::lower_case(base::trimmed(std::string_view(text).substr(1, text.size() - 2)));
}

bool starts_keys(std::string_view line) {
  const auto name = heading(line);
  return name == "config" || name == "test";
}

RE2 compiled(const std::string& pattern) { return {pattern, RE2::Quiet}; }

// One `key: value`.
struct Setting {
  Words words() const { return Words(value); }

  template <class Take>
  auto whole(Take take) const {
    Words all = words();
    auto taken = take(all);
    all.expect_end();
    return taken;
  }
  bool truth() const {
    return whole([](Words& all) { return all.take_truth(); });
  }
  uint64_t count_between(uint64_t least, uint64_t most) const {
    const std::string wanted = fmt::format("a number from {} to {}", least, most);
    const uint64_t count = whole([&](Words& all) { return all.take_count(wanted); });
    if (count < least || count > most) words().reject(wanted);
    return count;
  }
  Sizes sizes(size_t otherwise) const {
    return whole([&](Words& all) {
      Sizes given{all.take_count("a size"), otherwise, otherwise};
      for (size_t axis = 1; axis < given.size() && !all.empty(); ++axis)
        given[axis] = all.take_count("a size");
      return given;
    });
  }
  bool is_null() const { return base::lower_case(value) == "null"; }
  std::optional<Sizes> sizes_or_null(size_t otherwise) const {
    return is_null() ? std::nullopt : std::optional(sizes(otherwise));
  }
  std::vector<std::string> list() const {
    const auto names = base::pieces(value, " \t");
    return {names.begin(), names.end()};
  }
  uint32_t severity() const {
    const std::string name = base::lower_case(value);
    if (name == "critical") return OCLTST_CRITICAL;
    if (name == "major") return OCLTST_MAJOR;
    if (name != "minor") words().reject("critical, major or minor");
    return OCLTST_MINOR;
  }
  std::string pattern() const {
    if (const RE2 tried = compiled(value); !tried.ok()) throw std::invalid_argument(tried.error());
    return value;
  }
  std::string path() const {
    return value.size() > 2 && value.starts_with('"') && value.ends_with('"')
               ? value.substr(1, value.size() - 2)
               : value;
  }

  std::string value;
  size_t line;
};

void set_program(TestFile& file, ProgramText program) {
  if (file.program) {
    throw Malformed(program.line, file.program->line == 0
                                      ? "a .cl file is its own program; only a .program_test file names one"
                                      : fmt::format("line {} already gives the program", file.program->line));
  }
  file.program = std::move(program);
}

// In [config], `test` holds the defaults.
struct Target {
  TestFile& file;
  Case& test;
};

struct Key {
  enum Sections { kConfig, kTest, kBoth };

  std::string_view name;
  Sections sections;
  void (*set)(Target, const Setting&);
};

void set_argument(Target to, const Setting& setting, bool output) {
  Words words = setting.words();
  read_argument(words, output, setting.line, to.test);
}

void set_program_file(Target to, const Setting& setting, bool binary) {
  set_program(to.file, {.binary = binary, .file = setting.path(), .line = setting.line});
}

using S = const Setting&;
constexpr Key kKeys[] = {
    {"name", Key::kBoth, [](Target to, S s) { to.test.name = s.value; }},
    {"rule", Key::kBoth, [](Target to, S s) { to.test.rule = s.value; }},
    {"severity", Key::kBoth, [](Target to, S s) { to.test.severity = s.severity(); }},
    {"kernel_name", Key::kBoth, [](Target to, S s) { to.test.kernel = s.is_null() ? "" : s.value; }},
    {"expect_test_fail", Key::kBoth, [](Target to, S s) { to.test.expect_failure = s.truth(); }},
    {"dimensions", Key::kBoth, [](Target to, S s) { to.test.dimensions = s.count_between(1, 3); }},
    {"global_size", Key::kBoth, [](Target to, S s) { to.test.global = s.sizes(1); }},
    {"local_size", Key::kBoth, [](Target to, S s) { to.test.local = s.sizes_or_null(1); }},
    {"global_offset", Key::kBoth, [](Target to, S s) { to.test.offset = s.sizes_or_null(0); }},
    {"arg_in", Key::kTest, [](Target to, S s) { set_argument(to, s, false); }},
    {"arg_out", Key::kTest, [](Target to, S s) { set_argument(to, s, true); }},
    {"clc_version_min", Key::kConfig,
     [](Target to, S s) { to.file.c_version_min = s.count_between(10, 99); }},
    {"clc_version_max", Key::kConfig,
     [](Target to, S s) { to.file.c_version_max = s.count_between(10, 99); }},
    {"platform_regex", Key::kConfig, [](Target to, S s) { to.file.platform_pattern = s.pattern(); }},
    {"device_regex", Key::kConfig, [](Target to, S s) { to.file.device_pattern = s.pattern(); }},
    {"require_platform_extensions", Key::kConfig,
     [](Target to, S s) { to.file.platform_extensions = s.list(); }},
    {"require_device_extensions", Key::kConfig, [](Target to, S s) { to.file.device_extensions = s.list(); }},
    {"require_c_features", Key::kConfig, [](Target to, S s) { to.file.c_features = s.list(); }},
    {"need_image_support", Key::kConfig, [](Target to, S s) { to.file.needs_images = s.truth(); }},
    {"build_options", Key::kConfig, [](Target to, S s) { to.file.build_options = s.value; }},
    {"expect_build_fail", Key::kConfig, [](Target to, S s) { to.file.expect_build_failure = s.truth(); }},
    {"program_source_file", Key::kConfig, [](Target to, S s) { set_program_file(to, s, false); }},
    {"program_binary_file", Key::kConfig, [](Target to, S s) { set_program_file(to, s, true); }},
};

class SectionReader {
 public:
  SectionReader(std::string_view text, size_t first_line, TestFile& file)
      : rest_(text), first_line_(first_line), line_(first_line - 1), file_(file) {}

  void read() {
    while (!rest_.empty()) {
      const std::string_view line = next_line();
      if (const auto name = heading(line)) {
        start_section(*name);
      } else if (const std::string text = meaningful(line); !base::trimmed(text).empty()) {
        read_setting(text);
      }
    }
    if (!file_.has_config) throw Malformed(first_line_, "there is no [config] section");
    check_whole();
  }

 private:
  std::string_view next_line() {
    ++line_;
    return cut_line(rest_);
  }

  void start_section(const std::string& name) {
    if (name == "config") {
      if (std::exchange(file_.has_config, true))
        throw Malformed(line_, "there is already a [config] section");
      section_ = Key::kConfig;
      file_.defaults.line = line_;
    } else if (name == "test") {
      if (!file_.has_config) throw Malformed(line_, "[config] must come before the first [test]");
      if (file_.expect_build_failure)
        throw Malformed(line_, "a file with expect_build_fail can have no [test]");
      if (file_.cases.size() == kMostCases) {
        throw Malformed(line_, fmt::format("the file is over the limit of {} tests", kMostCases));
      }
      section_ = Key::kTest;
      const Case& defaults = file_.defaults;
      file_.cases.push_back({.line = line_,
                             .severity = defaults.severity,
                             .expect_failure = defaults.expect_failure,
                             .dimensions = defaults.dimensions,
                             .global = defaults.global,
                             .local = defaults.local,
                             .offset = defaults.offset});
    } else if (name == "program source" || name == "program binary") {
      read_program(name == "program binary");
    } else {
      throw Malformed(line_, fmt::format("unknown section [{:.40}]; there are [config], [test], "
                                         "[program source] and [program binary]",
                                         name));
    }
  }

  void read_program(bool binary) {
    // Blank lines keep the numbers in a build log true.
    ProgramText program{.binary = binary, .bytes = std::string(binary ? 0 : line_, '\n'), .line = line_};
    const std::string_view start = rest_;
    for (std::string_view ahead = rest_; !ahead.empty() && !starts_keys(cut_line(ahead));) next_line();
    program.bytes.append(start.substr(0, start.size() - rest_.size()));
    set_program(file_, std::move(program));
    section_.reset();
  }

  // Adds the lines that a closing backslash joins to `line`.
  std::string joined(std::string line) {
    std::string whole;
    while (base::trimmed(line).ends_with('\\')) {
      whole += line.substr(0, line.rfind('\\'));
      line = meaningful(next_line());
    }
    return whole + line;
  }

  void read_setting(const std::string& first) {
    const size_t line = line_;
    const std::string whole = joined(first);
    const std::string_view text = base::trimmed(whole);
    const size_t colon = text.find(':');
    if (colon == kNowhere) {
      throw Malformed(line, fmt::format("expected 'key: value' or a [section], not '{:.40}'", text));
    }
    const Key& key = key_named(base::lower_case(base::trimmed(text.substr(0, colon))), line);
    const Setting setting{std::string(base::trimmed(text.substr(colon + 1))), line};
    if (setting.value.empty()) throw Malformed(line, fmt::format("{} has no value", key.name));
    try {
      key.set({file_, section_ == Key::kTest ? file_.cases.back() : file_.defaults}, setting);
    } catch (const std::invalid_argument& error) {
      throw Malformed(line, fmt::format("{}: {}", key.name, error.what()));
    }
  }

  const Key& key_named(const std::string& name, size_t line) const {
    const auto* key = std::ranges::find(kKeys, name, &Key::name);
    if (key == std::end(kKeys)) {
      std::vector<std::string> known;
      for (const Key& other : kKeys) known.emplace_back(other.name);
      const std::string shown = name.substr(0, 40);
      throw Malformed(line, fmt::format("unknown key '{}'{}", shown, base::did_you_mean(shown, known)));
    }
    if (!section_ || (key->sections != Key::kBoth && key->sections != section_)) {
      constexpr const char* kHomes[] = {"[config]", "a [test]", "[config] or a [test]"};
      throw Malformed(line, fmt::format("{} belongs in {}", name, kHomes[key->sections]));
    }
    return *key;
  }

  void check_whole() const {
    const size_t config = file_.defaults.line;
    if (file_.c_version_min > file_.c_version_max) {
      throw Malformed(config, "clc_version_min is above clc_version_max");
    }
    if (!file_.program) {
      throw Malformed(config, "there is no program: add program_source_file or a [program source] section");
    }
    for (const Case& test : file_.cases) {
      if (file_.kernel_of(test).empty())
        throw Malformed(test.line, "neither this [test] nor [config] has a kernel_name");
    }
  }

  std::string_view rest_;
  size_t first_line_;
  size_t line_;
  std::optional<Key::Sections> section_;
  TestFile& file_;
};

struct Header {
  size_t start;
  size_t end;
};

// The first comment from `from` on that is /*! ... !*/. Doxygen's comments start the same way.
std::optional<Header> find_header(std::string_view text, size_t from) {
  while ((from = text.find("/*!", from)) != kNowhere) {
    const size_t start = from + 3;
    from = text.find("*/", start);
    if (from != kNowhere && from > start && text[from - 1] == '!') return Header{start, from - 1};
  }
  return std::nullopt;
}

// Otherwise a slip in a header's marks would leave a file that only builds, and passes.
void reject_stray_sections(std::string_view text) {
  for (size_t line = 1; !text.empty(); ++line) {
    if (starts_keys(cut_line(text))) throw Malformed(line, "this section is not between /*! and !*/");
  }
}

}  // namespace

std::string plain_text(std::string_view bytes) {
  if (const size_t nul = bytes.find('\0'); nul != kNowhere) {
    throw Malformed(line_at(bytes, nul), "the file is UTF-16 or binary; save it as UTF-8");
  }
  if (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
  return base::replaced(base::replaced(bytes, "\r\n", "\n"), "\r", "\n");
}

const char* TestFile::rule_of(const Case& test) const {
  if (!test.rule.empty()) return test.rule.c_str();
  if (!defaults.rule.empty()) return defaults.rule.c_str();
  return expect_build_failure
             ? "OpenCL API, section 5.8.4: clBuildProgram refuses a program or options that are not valid."
             : "OpenCL C, section 6: a valid program builds, and its kernels compute what their source says.";
}

TestFile parse_cl(std::string_view bytes) {
  TestFile file{.program = ProgramText{.bytes = plain_text(bytes)}};
  const std::string_view text = file.program->bytes;
  if (base::trimmed(text).empty()) throw Malformed(1, "the file is empty");
  const auto header = find_header(text, 0);
  if (!header) {
    reject_stray_sections(text);
    return file;
  }
  if (const auto second = find_header(text, header->end)) {
    throw Malformed(line_at(text, second->start), "a file can have only one /*! ... !*/ header");
  }
  SectionReader(text.substr(header->start, header->end - header->start), line_at(text, header->start), file)
      .read();
  return file;
}

TestFile parse_program_test(std::string_view bytes) {
  TestFile file;
  SectionReader(plain_text(bytes), 1, file).read();
  return file;
}

bool pattern_finds(const std::string& pattern, const std::string& name) {
  return RE2::PartialMatch(name, compiled(pattern));
}

bool has_includes(const std::string& source) {
  static const RE2 directive(R"(#\s*include)");
  return RE2::PartialMatch(source, directive);
}

}  // namespace ocltst::kerneltests
