// Runs a script on the driver.
#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>
#include <utility>

#include <ocltst/hostapi/extensions.hpp>

#include "program.hpp"
#include "script.hpp"

namespace ocltst::fuzz::calls {
namespace {

// Each argument and result is a number or a pointer.
using Word = uintptr_t;
using Words = std::vector<Word>;

template <class To, class From>
To word_cast(From value) {
  if constexpr (std::is_pointer_v<To> || std::is_pointer_v<From>) {
    return reinterpret_cast<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

template <class Result, class... Parameters>
Word call_with(Result (*function)(Parameters...), const Words& words) {
  if (words.size() != sizeof...(Parameters))
    throw std::logic_error("a call has the wrong number of arguments");
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) -> Word {
    if constexpr (std::is_void_v<Result>) {
      function(word_cast<Parameters>(words[kIndex])...);
      return CL_SUCCESS;
    } else {
      return word_cast<Word>(function(word_cast<Parameters>(words[kIndex])...));
    }
  }(std::index_sequence_for<Parameters...>{});
}

Word call_by_name(const std::string& name, const Words& words) {
#define ROW(function) {#function, [](const Words& given) { return call_with(function, given); }}
  static const std::map<std::string_view, Word (*)(const Words&)> functions = {
      ROW(clCreateBuffer),
      ROW(clCreateCommandQueue),
      ROW(clCreateImage),
      ROW(clCreateKernel),
      ROW(clCreateSubBuffer),
      ROW(clCreateUserEvent),
      ROW(clEnqueueBarrierWithWaitList),
      ROW(clEnqueueCopyBuffer),
      ROW(clEnqueueCopyBufferRect),
      ROW(clEnqueueCopyBufferToImage),
      ROW(clEnqueueCopyImage),
      ROW(clEnqueueCopyImageToBuffer),
      ROW(clEnqueueFillBuffer),
      ROW(clEnqueueFillImage),
      ROW(clEnqueueMapBuffer),
      ROW(clEnqueueMapImage),
      ROW(clEnqueueMarkerWithWaitList),
      ROW(clEnqueueMigrateMemObjects),
      ROW(clEnqueueNDRangeKernel),
      ROW(clEnqueueReadBuffer),
      ROW(clEnqueueReadBufferRect),
      ROW(clEnqueueReadImage),
      ROW(clEnqueueSVMFree),
      ROW(clEnqueueSVMMap),
      ROW(clEnqueueSVMMemFill),
      ROW(clEnqueueSVMMemcpy),
      ROW(clEnqueueSVMMigrateMem),
      ROW(clEnqueueSVMUnmap),
      ROW(clEnqueueUnmapMemObject),
      ROW(clEnqueueWriteBuffer),
      ROW(clEnqueueWriteBufferRect),
      ROW(clEnqueueWriteImage),
      ROW(clFinish),
      ROW(clFlush),
      ROW(clReleaseCommandQueue),
      ROW(clReleaseEvent),
      ROW(clReleaseKernel),
      ROW(clReleaseMemObject),
      ROW(clSVMAlloc),
      ROW(clSVMFree),
      ROW(clSetKernelArg),
      ROW(clSetKernelArgSVMPointer),
      ROW(clSetUserEventStatus),
      ROW(clWaitForEvents),
  };
#undef ROW
  return functions.at(name)(words);
}

// The system's headers may have another version of the function, or none.
template <class... Parameters>
Word call_by_address(void* address, const Words& words) {
  if (words.size() == sizeof...(Parameters))
    return call_with(reinterpret_cast<Word (*)(Parameters...)>(address), words);
  constexpr size_t kMostArguments = 16;
  if constexpr (sizeof...(Parameters) < kMostArguments)
    return call_by_address<Word, Parameters...>(address, words);
  throw std::logic_error("a call has too many arguments");
}

class Machine {
 public:
  Machine(const Script& script, Test& test) : script_(script), test_(test) {
    values_["context"] = word_cast<Word>(test.context()());
    values_["device"] = word_cast<Word>(test.device()());
    if (!script.kernels.empty())
      values_["program"] = word_cast<Word>(test.hold(test.program_from_source(whole_source()))());
    for (const auto& [name, what] : script.variables) {
      if (what.array_size == 0) continue;
      const size_t alignment = what.aligned ? kHostAlignment : alignof(std::max_align_t);
      const Word start = word_cast<Word>(arrays_.emplace_back(what.array_size + alignment).data());
      values_[name] = (start + alignment - 1) / alignment * alignment;
    }
  }

  // After wrong data the calls go on, so that all ends in order. After an error only the releases do.
  void run() {
    cl_int error = CL_SUCCESS;
    for (const Statement& statement : script_.statements) {
      if (error != CL_SUCCESS) {
        clean_up_with(statement);
      } else if (statement.kind <= Statement::kRecord) {
        test_.step(statement.function);
        error = call(statement);
        if (error != CL_SUCCESS) give_up(statement, error);
      } else if (statement.kind == Statement::kStore) {
        std::memcpy(pointer_of(statement), statement.bytes.data(), statement.bytes.size());
      } else if (!test_.failed()) {
        test_.guard([&] { judge(statement); });
      }
    }
    if (!test_.failed()) test_.expect_error(error, CL_SUCCESS);
    test_.hold(std::move(arrays_));
  }

 private:
  Word value_of(const Argument& argument) {
    if (argument.kind == Argument::kAddress) return word_cast<Word>(&values_[argument.terms[0].variable]);
    if (argument.kind == Argument::kData) {
      Bytes& copy = temporaries_.emplace_back(argument.data);
      for (const auto& [name, position] : argument.terms)
        std::memcpy(&copy[position], &values_[name], sizeof(Word));
      return word_cast<Word>(copy.data());
    }
    Word sum = argument.number;
    for (const auto& [name, factor] : argument.terms) sum += values_[name] * factor;
    return sum;
  }

  uint8_t* pointer_of(const Statement& statement) {
    return word_cast<uint8_t*>(value_of(statement.arguments[0]));
  }

  cl_int call(const Statement& statement) {
    Words words;
    for (const Argument& argument : statement.arguments) words.push_back(value_of(argument));
    cl_int error = CL_SUCCESS;
    if (!statement.result.empty() && statement.function != "clSVMAlloc")
      words.push_back(word_cast<Word>(&error));
    if (statement.kind == Statement::kRecord)
      words.insert(words.begin() + 1, hostapi::has_earlier_prototype(test_, statement.function) ? 1 : 2, 0);
    const Word result = statement.kind == Statement::kCall
                            ? call_by_name(statement.function, words)
                            : call_by_address(address_of_function(statement), words);
    if (statement.result.empty()) return static_cast<cl_int>(result);
    if (error == CL_SUCCESS) values_[statement.result] = result;
    return error == CL_SUCCESS && result == 0 ? CL_MEM_OBJECT_ALLOCATION_FAILURE : error;
  }

  void* address_of_function(const Statement& statement) {
    return reinterpret_cast<void*>(
        extension_function<void()>(test_, "cl_khr_command_buffer", statement.function));
  }

  void judge(const Statement& statement) {
    const std::string what = fmt::format("{} of {}", statement.arguments[0].text, statement.function);
    if (statement.kind == Statement::kExpect) {
      const uint8_t* actual = pointer_of(statement);
      test_.expect_equal(std::span(actual, statement.bytes.size()), statement.bytes, what);
      return;
    }
    cl_int status = 0;
    test_.check(clGetEventInfo(word_cast<cl_event>(pointer_of(statement)), CL_EVENT_COMMAND_EXECUTION_STATUS,
                               sizeof status, &status, nullptr),
                "clGetEventInfo");
    if (statement.kind == Statement::kExpectComplete) {
      test_.expect_equal(status, CL_COMPLETE, "the status of " + what);
    } else {
      test_.expect_between(status, CL_RUNNING, CL_QUEUED,
                           fmt::format("the status of {}, which waits for a user event", what));
    }
  }

  void give_up(const Statement& statement, cl_int error) {
    if (!test_.failed()) test_.guard([&] { test_.check(error, statement.function); });
    for (const Statement& later :
         std::span(&statement, script_.statements.data() + script_.statements.size())) {
      if (later.function == "clSetUserEventStatus" && pointer_of(later) != nullptr) call(later);
    }
    // Commands may still be using the host's arrays and SVM, and there is no sure way left to wait for them.
    static auto* const abandoned = new std::list<Bytes>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    abandoned->splice(abandoned->end(), arrays_);
  }

  void clean_up_with(const Statement& statement) {
    if (!statement.function.starts_with("clRelease") || pointer_of(statement) == nullptr) return;
    if (statement.function == "clReleaseCommandQueue")
      clFinish(word_cast<cl_command_queue>(pointer_of(statement)));
    call(statement);
  }

  const Script& script_;
  Test& test_;
  std::map<std::string, Word> values_;
  std::list<Bytes> arrays_;
  std::list<Bytes> temporaries_;
};

}  // namespace

void execute(const Script& script, Test& test) { Machine(script, test).run(); }

}  // namespace ocltst::fuzz::calls
