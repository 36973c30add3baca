// Piglit's C programs. They print lines of the form PIGLIT: {"result": "pass" }.
#include <fmt/core.h>

#include <ocltst/base/text.hpp>

#include "convention.hpp"

namespace ocltst::programs {
namespace {

class PiglitJudge final : public Judge {
 public:
  void read(std::string_view line) override {
    line = base::trimmed(line);
    if (const size_t mark = line.find("PIGLIT:"); mark != std::string_view::npos)
      return read_report(line.substr(mark));
    if (complaint_.empty()) {
      if (line.starts_with("Unexpected CL error: ")) got_ = text_after(line, ": ", " ");
      if (line.starts_with("Expected CL error: ")) expected_ = text_after(line, ": ", " ");
      if (line.starts_with("Failed") || line.starts_with("Error")) complaint_ = line;
    }
    if (contains(line, "Skipping") || contains(line, "skipping")) skip_line_ = line;
    if (!line.empty() && !line.starts_with('#')) last_remark_ = line;
  }

  Verdict verdict(const Reports& /*reports*/) const override {
    using enum Verdict::Kind;
    if (!failed_part_.empty()) return failure();
    if (result_.empty()) return {};
    if (result_ == "pass") return {pass};
    if (result_ == "warn") return {pass, "piglit's result is 'warn'"};
    if (result_ != "skip") return failure();
    const std::string& why = skip_line_.empty() ? last_remark_ : skip_line_;
    return {skip, why.empty() ? "the test skipped itself" : why};
  }

 private:
  static bool is_bad(std::string_view result) {
    return result != "pass" && result != "skip" && result != "warn";
  }

  // Or PIGLIT: {"subtest": {"NAME" : "fail"}}.
  void read_report(std::string_view line) {
    const std::string_view key = text_after(line, "\"", "\"");
    const std::string_view value = text_after(line.substr(line.rfind(':')), "\"", "\"");
    if (key == "result" && (result_.empty() || !is_bad(result_))) result_ = value;
    if (key == "subtest" && is_bad(value) && failed_part_.empty())
      failed_part_ = fmt::format("subtest '{}'", text_after(line.substr(line.rfind('{') + 1), "\"", "\""));
  }

  Verdict failure() const {
    Verdict verdict{Verdict::Kind::fail, complaint_.empty() ? last_remark_ : complaint_};
    if (verdict.message.empty()) verdict.message = "the program reported a failure";
    if (!failed_part_.empty()) verdict.message = fmt::format("{}: {}", failed_part_, verdict.message);
    if (verdict.message.ends_with('.')) verdict.message.pop_back();
    if (!got_.empty()) verdict.message += fmt::format(": expected {}, got {}", expected_, got_);
    return verdict;
  }

  std::string result_;
  std::string failed_part_;
  std::string complaint_;
  std::string got_;
  std::string expected_ = "CL_SUCCESS";  // It prints only another.
  std::string skip_line_;
  std::string last_remark_;
};

std::unique_ptr<Judge> piglit_judge(std::string_view /*program*/, std::string_view /*name*/) {
  return std::make_unique<PiglitJudge>();
}

}  // namespace

const Convention piglit{"piglit", 0, no_listing, single_case, piglit_judge};

}  // namespace ocltst::programs
