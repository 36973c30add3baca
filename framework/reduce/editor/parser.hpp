// All that calls libclang.
#pragma once

#include <memory>

#include "tree.hpp"

namespace ocltst::reduce {

class Parser {
 public:
  Parser(std::vector<std::string> arguments, std::string kernel);

  Tokens tokens_of(const std::string& preprocessed) const;
  // Gives each new token an id.
  std::unique_ptr<Tree> parse(Tokens tokens);

 private:
  using Unit = std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)>;

  Unit unit_of(const std::string& text, unsigned options) const;

  std::vector<std::string> arguments_;
  std::string kernel_;
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_;
  uint32_t last_id_ = 0;
};

}  // namespace ocltst::reduce
