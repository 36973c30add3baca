// What a program's source or binary says about its kernels.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include <ocltst/kernel_source/functions.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>

namespace ocltst::memcheck {

// What a program was built from.
struct Ingredients {
  std::vector<kernel_source::Build> units;
  bool has_binary = false;  // So the units, if any, are not all of it.
  bool binary_prints = false;
  bool binary_enqueues = false;
  bool is_linked = false;

  void add(const Ingredients& other);
  void add_binary(std::string_view bytes);
};

// Without the source, all that would keep a kernel from being checked is false, unless the binary shows it.
struct Traits {
  std::string name;
  std::vector<kernel_source::Parameter> parameters;
  std::vector<bool> are_unused;
  bool has_source = false;
  bool prints = false;
  bool enqueues = false;
  bool has_variables = false;  // At program scope, which keep their values between launches.
  bool may_spin = false;       // It has a loop that may wait for another work-group, or for the host.
  bool uses_atomic_results = false;
  bool has_barriers = false;
  bool has_group_functions = false;  // Which tell work-items apart by more than their ids.

  // What its launches have shown.
  std::atomic<uint64_t> launches = 0;
  std::atomic<bool> is_slow = false;
  std::atomic<bool> varies = false;
  std::atomic<bool> reads_poison = false;
  std::atomic<bool> writes_outside = false;
  std::atomic<bool> writes_read_only = false;
  std::atomic<bool> depends_on_order = false;
  std::atomic<unsigned> false_suspicions = 0;
};

// One build of one program. For any thread.
class Code {
 public:
  explicit Code(Ingredients ingredients) : ingredients_(std::move(ingredients)) {}

  const uint64_t number = ++builds_so_far_;

  const Ingredients& ingredients() const { return ingredients_; }
  // Null unless the program can be built again from one text.
  const kernel_source::Build* only_unit() const;
  // It asks the driver.
  std::shared_ptr<Traits> traits(cl_kernel kernel, cl_program program, cl_device_id device);

 private:
  void parse();
  void read_source(Traits& traits) const;

  static inline std::atomic<uint64_t> builds_so_far_ = 0;

  const Ingredients ingredients_;
  std::once_flag is_parsed_;
  std::optional<kernel_source::Functions> functions_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Traits>> kernels_;
};

// In bytes: 1 if it is not known.
size_t element_size(const kernel_source::Parameter& parameter);

}  // namespace ocltst::memcheck
