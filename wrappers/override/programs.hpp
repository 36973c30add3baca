// What programs are made from: other sources and options, and no binaries.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "hidden_extensions.hpp"
#include "recipe.hpp"
#include "source_folder.hpp"

namespace ocltst::override {

class Programs {
 public:
  // `folder` may be null.
  Programs(bool refuses_binaries, std::unique_ptr<SourceFolder> folder, const HiddenExtensions& hidden)
      : refuses_binaries_(refuses_binaries), folder_(std::move(folder)), hidden_(hidden) {}

  void begin();
  void end();
  // Whether the call makes or builds a program, or asks what it is made from. It is then answered.
  // Throws, before the driver has the call, if a file cannot be used.
  bool answer(api::Call& call);

 private:
  using Binaries = std::vector<std::string>;

  struct Known {
    std::shared_ptr<const Recipe> recipe;
    bool stands_for_binary = false;
    std::shared_ptr<const Binaries> unaltered{};
  };

  Known known(api::Word program);
  void remember(api::Word program, Known what);

  void create_from_source(api::Call& call);
  void create_from_binaries(api::Call& call, size_t position);
  void refuse(api::Call& call);
  void build(api::Call& call);
  void link(api::Call& call);
  void add_arguments(const api::Call& call, Recipe& recipe);
  bool answer_query(api::Call& call);
  void give_unaltered_binaries(api::Call& call, Known program, bool gives_sizes);
  void hand_out(std::string_view binary, const std::shared_ptr<const Recipe>& recipe);

  const bool refuses_binaries_;
  const std::unique_ptr<SourceFolder> folder_;
  const HiddenExtensions& hidden_;

  std::mutex mutex_;
  std::map<api::Word, Known> programs_;
  std::map<uint64_t, std::shared_ptr<const Recipe>> handed_out_;  // By the hash of the binary.
  std::atomic<bool> has_refused_ = false;
  std::atomic<bool> awaits_source_ = false;
};

}  // namespace ocltst::override
