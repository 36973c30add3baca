// A program that only exits. It may be a script around one of another kind, whose skip then also ends in 0.
#include "convention.hpp"

namespace ocltst::programs {
namespace {

class ExitJudge final : public Judge {
 public:
  explicit ExitJudge(std::string_view program) : program_(program), piglit_(piglit.judge(program, "")) {}

  void read(std::string_view line) override { piglit_->read(line); }

  Verdict verdict(const Reports& reports) const override {
    if (!reports.cts.empty()) return cts.judge(program_, "")->verdict(reports);
    if (!reports.googletest.empty()) return googletest.judge(program_, "")->verdict(reports);
    return piglit_->verdict(reports);
  }

 private:
  std::string program_;
  std::unique_ptr<Judge> piglit_;
};

std::unique_ptr<Judge> exit_judge(std::string_view program, std::string_view /*name*/) {
  return std::make_unique<ExitJudge>(program);
}

}  // namespace

const Convention exit_only{"exit", 0, no_listing, single_case, exit_judge};

}  // namespace ocltst::programs
