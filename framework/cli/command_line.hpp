#pragma once

#include <boost/program_options.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::cli {

namespace po = boost::program_options;

inline constexpr unsigned help_width = 100;

// An option's value, as text: the readers below give better messages than Boost's conversions.
po::typed_value<std::string>* one(const char* name);
po::typed_value<std::vector<std::string>>* many(const char* name);

// A parsed command line. Every member throws a message that names the option at fault.
class CommandLine {
 public:
  // Adds --help to `options`.
  CommandLine(const std::vector<std::string>& arguments, po::options_description options);

  // Says whether --help was given, and if so prints the options between the two texts.
  bool printed_help(std::string_view before, std::string_view after = "") const;

  // Throws if there are any, for a command that takes none.
  void refuse_operands() const;
  const std::vector<std::string>& operands() const { return operands_; }

  bool has(const std::string& option) const { return values_.contains(option); }
  // The long names of the options that are there.
  std::vector<std::string> given() const;
  // The words that give these options again, less those in `left_out`.
  std::vector<std::string> words_without(const po::options_description& left_out) const;
  std::optional<std::string> text(const std::string& option) const;
  std::vector<std::string> texts(const std::string& option) const;
  std::optional<uint64_t> number(const std::string& option, uint64_t least, uint64_t most) const;
  std::optional<double> seconds(const std::string& option) const;
  // The first of `choices` if the option is absent.
  std::string choice(const std::string& option, const std::vector<std::string>& choices) const;

 private:
  [[noreturn]] void refuse(const std::string& option, std::string_view wanted) const;

  po::options_description options_;
  std::vector<po::option> typed_;
  po::variables_map values_;
  std::vector<std::string> operands_;
};

}  // namespace ocltst::cli
