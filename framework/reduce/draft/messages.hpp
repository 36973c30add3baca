// What ocltst asks of its editor, in a file that the editor replaces with its answer.
#pragma once

#include <map>
#include <string_view>

#include "draft.hpp"

namespace ocltst::reduce {

struct EditorRequest {
  enum class Job : uint8_t {
    read,  // Makes a draft of `text`.
    list,  // Gives the edits that `draft` allows.
    edit,  // Makes as many of `edits` as give no error and no new warning.
  };

  Job job = Job::read;
  std::vector<std::string> arguments;  // Clang's.
  std::string kernel;                  // If empty, any kernel counts.
  std::string text;
  Draft draft;
  std::vector<Edit> edits;
  // Whether to take out, after reading or editing, what has no effect. If not, that is among the edits.
  bool tidies = false;
  std::map<uint32_t, std::vector<std::string>> values;  // The tokens of arguments, by their parameters' ids.
};

struct EditorAnswer {
  Draft draft;
  std::vector<Edit> edits;
  std::vector<std::string> refused;  // Keys.
};

std::string encoded(const EditorRequest& request);
std::string encoded(const EditorAnswer& answer);
EditorRequest decoded_request(std::string_view bytes);
EditorAnswer decoded_answer(std::string_view bytes);

}  // namespace ocltst::reduce
