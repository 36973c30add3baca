// Sums values on the device, with a queue and a program of its own.
#pragma once

#include <ocltst/sdk/test.hpp>

namespace reduction {

struct Form {
  enum Kind { kTree, kAtomic, kWorkGroup, kSubGroup };

  const char* label;
  Kind kind;
  const char* macro;
};

inline constexpr Form kForms[] = {{"tree", Form::kTree, "TREE"},
                                  {"atomic", Form::kAtomic, "ATOMIC"},
                                  {"work_group", Form::kWorkGroup, "WORK_GROUP"},
                                  {"sub_group", Form::kSubGroup, "SUB_GROUP"}};

class Summer {
 public:
  enum class Context { kShared, kOwn };

  // Skips if the device lacks the form or the type. The group is smaller if the kernel needs that.
  Summer(ocltst::Test& test, Form form, ocltst::ElementType type, size_t wanted_group_size,
         Context context = Context::kShared);

  size_t group_size() const { return group_size_; }
  size_t groups_for(size_t count) const;

  // Writes one sum for each of groups_for(count), and the total.
  void sum(const void* values, size_t count, void* group_sums, void* total);

  // The reverse of the order of creation, with each call checked.
  void release();

 private:
  std::string options_for_form();
  cl::Buffer buffer_of(const void* values, size_t count);
  void read(const cl::Buffer& buffer, size_t count, void* values);

  ocltst::Test& test_;
  Form form_;
  ocltst::ElementType type_;
  size_t group_size_ = 0;
  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Program program_;
  cl::Kernel kernel_;
};

}  // namespace reduction
