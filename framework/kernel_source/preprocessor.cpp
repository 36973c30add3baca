#include "preprocessor.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/trace/format/trace_format.hpp>

#include "condition.hpp"
#include "macros.hpp"

namespace ocltst::kernel_source {
namespace {

struct SourceFile {
  std::string name;            // As the source spells it.
  std::filesystem::path path;  // Empty unless it is on disk.
  std::string text;
};

std::string line_directive(size_t number, const std::string& name) {
  std::ostringstream text;
  text << "#line " << number << ' ' << std::quoted(name) << '\n';
  return text.str();
}

// Spaces part them, except between double quotes.
std::vector<std::string> words_of_options(std::string_view options) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const char letter : options) {
    is_quoted ^= letter == '"';
    if (is_quoted || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      words.back() += letter;
    } else if (words.back() != "-I" && words.back() != "-D" && !words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

bool has_pragma_once(const Line& line) {
  return line.is_directive("pragma") && line.tokens.size() == 3 && line.tokens[2] == "once";
}

class Preprocessor {
 public:
  enum class Goal { text, tokens };

  Preprocessor(const Build& build, Goal goal) : build_(build), goal_(goal) {
    for (std::string& word : words_of_options(build.options)) {
      if (word.starts_with("-I")) folders_.emplace_back(base::replaced(word.substr(2), "\"", ""));
      if (!word.starts_with("-D")) continue;
      if (word.find('=') == std::string::npos) word += "=1";
      word[word.find('=')] = ' ';
      std::string_view definition = std::string_view(word).substr(2);
      macros_.define(take_line(definition).tokens);
    }
    walk({"source", {}, build.source}, 0);
    expand_code();
  }

  std::optional<std::string> take_text() {
    return needs_files_ ? std::optional(std::move(text_)) : std::nullopt;
  }
  Tokens take_tokens() { return std::move(tokens_); }

 private:
  // An #if, up to its #endif.
  struct Group {
    bool is_settled = false;  // No later branch is taken.
    bool is_uncertain = false;
    bool is_active = false;
  };

  bool is_active() const { return groups_.empty() || groups_.back().is_active; }

  void write(std::string_view text) {
    written_ += text.size();
    if (written_ >= trace::max_argument_size) throw TooComplex();
    if (goal_ == Goal::text) text_ += text;
  }

  void add_code(Tokens& tokens) {
    open_brackets_ +=
        std::ranges::count(tokens, "(", &Token::text) - std::ranges::count(tokens, ")", &Token::text);
    std::ranges::move(tokens, std::back_inserter(code_));
  }

  void expand_code() {
    open_brackets_ = 0;
    if (!code_.empty())
      std::ranges::move(macros_.expanded(std::exchange(code_, {})), std::back_inserter(tokens_));
  }

  void walk(const SourceFile& file, size_t depth) {
    const size_t first_inclusion = inclusions_;
    size_t number = 1;
    for (std::string_view rest = file.text; !rest.empty();) {
      Line line = take_line(rest);
      number += std::ranges::count(line.text, '\n');
      if (line.tokens.size() < 2 || line.tokens[0] != "#") {
        if (goal_ == Goal::tokens && is_active()) add_code(line.tokens);
        write(line.text);
        continue;
      }
      const std::string& name = line.tokens[1].text;
      // A condition may stand among the arguments of a macro.
      if (open_brackets_ <= 0 || name == "define" || name == "undef") expand_code();
      Tokens operands(line.tokens.begin() + 2, line.tokens.end());
      if (name == "include" && is_active() && include(operands, file, depth)) {
        write(line_directive(number, file.name));
        continue;
      }
      if (settle_has_include(operands, file)) {
        write("#" + name + " " + spelled(operands) + "\n");
      } else {
        write(depth > 0 && has_pragma_once(line) ? "\n" : line.text);
      }
      follow(name, operands, rest);
      // The compiler counts the lines of a header in a branch that it skips.
      if (inclusions_ != first_inclusion && (name == "endif" || name.starts_with("el")))
        write("\n" + line_directive(number, file.name));
    }
  }

  void follow(const std::string& directive, const Tokens& operands, std::string_view rest) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
      groups_.push_back({.is_settled = !is_active()});
      if (directive == "ifndef" && is_guard(operands, rest)) return begin_branch(!groups_.back().is_settled);
    } else if (!groups_.empty() && (directive == "elif" || directive == "else" || directive == "endif")) {
      if (groups_.back().is_active && groups_.back().is_uncertain) macros_.leave_uncertain_branch();
      if (directive == "endif") return groups_.pop_back();
    } else {
      if (is_active() && directive == "define") macros_.define(operands);
      if (is_active() && directive == "undef" && !operands.empty()) macros_.undefine(operands[0].text);
      return;
    }
    begin_branch(groups_.back().is_settled ? false : truth_of_branch(directive, operands));
  }

  // Many are named as only a driver's macros should be.
  bool is_guard(const Tokens& operands, std::string_view rest) const {
    const Line next = take_line(rest);
    return !operands.empty() && !macros_.was_ever_named(operands[0].text) && next.is_directive("define") &&
           next.tokens.size() > 2 && next.tokens[2] == operands[0].text;
  }

  std::optional<bool> truth_of_branch(const std::string& directive, const Tokens& operands) {
    if (directive == "else") return true;
    if (directive.ends_with("if")) return truth_of(macros_.expanded_condition(operands));
    const auto is_defined = operands.empty() ? std::nullopt : macros_.is_defined(operands[0].text);
    return is_defined ? std::optional(*is_defined == (directive == "ifdef")) : std::nullopt;
  }

  void begin_branch(std::optional<bool> truth) {
    Group& group = groups_.back();
    group.is_active = truth.value_or(true);
    group.is_settled |= truth.value_or(false);
    group.is_uncertain |= !truth;
    if (group.is_active && group.is_uncertain) macros_.enter_uncertain_branch();
  }

  std::optional<SourceFile> find(const Tokens& operands, const SourceFile& includer) {
    const bool is_computed = !operands.empty() && operands[0].is_name();
    const std::string spelling = spelled(is_computed ? macros_.expanded(operands) : operands);
    if (!spelling.starts_with('"') && !spelling.starts_with('<')) return std::nullopt;
    const std::string name = spelling.substr(1, spelling.find_first_of("\">", 1) - 1);
    if (const auto given = build_.headers.find(name); given != build_.headers.end())
      return SourceFile{name, {}, given->second};
    if (goal_ != Goal::text) return std::nullopt;
    std::vector<std::filesystem::path> folders = folders_;
    if (spelling.starts_with('"')) folders.insert(folders.begin(), includer.path.parent_path());
    for (const std::filesystem::path& folder : folders) {
      std::error_code absent;
      if (is_regular_file(folder / name, absent)) return SourceFile{name, folder / name};
    }
    return std::nullopt;
  }

  // The file will not be there to be found. Says whether the condition has changed.
  bool settle_has_include(Tokens& condition, const SourceFile& includer) {
    bool has_changed = false;
    for (auto at = condition.begin(); at != condition.end(); ++at) {
      if (*at != "__has_include" || at + 1 == condition.end() || at[1] != "(") continue;
      const auto end = std::find(at, condition.end(), ")");
      if (end == condition.end() || !find({at + 2, end}, includer)) continue;
      at->text = "1";
      at = condition.erase(at + 1, end + 1) - 1;
      needs_files_ = has_changed = true;
    }
    return has_changed;
  }

  bool include(const Tokens& operands, const SourceFile& includer, size_t depth) {
    constexpr size_t deepest = 200;
    auto file = find(operands, includer);
    if (!file) return false;
    if (depth == deepest) throw TooComplex();
    if (!file->path.empty()) {
      if (file_size(file->path) >= trace::max_argument_size) throw TooComplex();
      file->text = base::read_file(file->path);
      needs_files_ = true;
    }
    if (file->text.starts_with("\uFEFF")) file->text.erase(0, 3);
    ++inclusions_;
    const std::string guard = guard_for_pragma_once(*file);
    if (!guard.empty()) walk({.text = "#ifndef " + guard + "\n#define " + guard + "\n"}, depth);
    write(line_directive(1, file->name));
    walk(*file, depth + 1);
    write("\n\n");  // Its last line may end with a backslash.
    if (!guard.empty()) walk({.text = "#endif\n"}, depth);
    return true;
  }

  // Empty if it has none.
  std::string guard_for_pragma_once(const SourceFile& file) {
    for (std::string_view rest = file.text; !rest.empty();) {
      if (!has_pragma_once(take_line(rest))) continue;
      const std::string key = file.path.empty() ? file.name : canonical(file.path).string();
      return "OCLTST_ONCE_" + std::to_string(once_.try_emplace(key, once_.size()).first->second);
    }
    return "";
  }

  const Build& build_;
  Goal goal_;
  std::vector<std::filesystem::path> folders_ = {"."};
  Macros macros_;
  std::vector<Group> groups_;
  std::map<std::string, size_t> once_;
  size_t inclusions_ = 0;
  size_t written_ = 0;
  bool needs_files_ = false;
  std::string text_;
  Tokens code_;  // Since the last directive.
  ptrdiff_t open_brackets_ = 0;
  Tokens tokens_;
};

}  // namespace

std::optional<std::string> with_headers(const Build& build) {
  if (build.source.find("include") == std::string::npos) return std::nullopt;
  return Preprocessor(build, Preprocessor::Goal::text).take_text();
}

Tokens preprocessed(const Build& build) {
  return Preprocessor(build, Preprocessor::Goal::tokens).take_tokens();
}

}  // namespace ocltst::kernel_source
