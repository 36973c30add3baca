#include "subtest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <functional>
#include <shared_mutex>
#include <thread>

#include <ocltst/protocol/capped_text.hpp>

namespace ocltst::worker {
namespace {

using Kind = protocol::Remark::Kind;

static_assert(static_cast<int>(protocol::GlKind::egl) == OCLTST_GL_EGL &&
              static_cast<int>(protocol::GlKind::glx) == OCLTST_GL_GLX);

Subtest& subtest_of(const ocltst_host* host) { return *static_cast<Subtest*>(host->host_data); }

std::string_view text_or_empty(const char* text) { return text == nullptr ? "" : text; }

// Through the stream that the sub-test and the driver print to, so that all stays in order.
void log_line(const ocltst_host* /*host*/, const char* text, size_t size) {
  std::string line(std::string_view(text, size));
  if (!line.ends_with('\n')) line += '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace

Subtest::Subtest(const BatchContext& context, uint32_t number) : context_(context) {
  const protocol::TestInfo& test = context.module.listing().tests[context.batch.test];
  place_ = test.place_of(number);
  id_ = protocol::subtest_id(context.module.file().name, test.name, test.label_of(place_));
  folder_ = context.batch.files_folder + "/" + id_;
  host_ = make_host(number);
}

ocltst_host Subtest::make_host(uint32_t number) {
  using Host = const ocltst_host*;
  return {
      .size = sizeof(ocltst_host),
      .host_data = this,
      .test = context_.batch.test,
      .number = number,
      .block = place_.block,
      .positions = place_.positions.data(),
      .id = id_.c_str(),
      .seed = context_.batch.seed,
      .gl = static_cast<uint32_t>(context_.batch.gl),
      .platform = context_.found.platform,
      .device = context_.found.device,
      .log = log_line,
      .step = [](Host host, const char* name) { subtest_of(host).step(name); },
      .attach = [](Host host, const char* name, const void* data,
                   size_t size) { subtest_of(host).attach(name, {static_cast<const char*>(data), size}); },
      .measure = [](Host host,
                    const ocltst_measurement* measurement) { subtest_of(host).measure(*measurement); },
      .report = [](Host host, uint32_t verdict, const char* message,
                   size_t size) { subtest_of(host).report(verdict, {message, size}); },
      .borrow =
          [](Host host, const char* key) {
            KeptObjects* kept = subtest_of(host).context_.kept;
            return kept == nullptr ? nullptr : kept->borrow(key);
          },
      .keep =
          [](Host host, const char* key, void* object, KeptObjects::Release release) {
            KeptObjects* kept = subtest_of(host).context_.kept;
            return static_cast<int>(kept != nullptr && kept->keep(key, object, release));
          },
      .platform_index = context_.found.platform_number,
      .device_index = context_.found.index_in_type,
      .device_type = context_.found.type,
      .has_given_work =
          [](Host host) { return static_cast<int>(subtest_of(host).context_.dispatch.has_seen_work()); },
      .fail_with_code = [](Host host, const char* code, const char* message,
                           size_t size) { subtest_of(host).fail({message, size}, text_or_empty(code)); },
      .expected =
          [](Host host, const ocltst_expectation* expectation) {
            subtest_of(host).context_.dispatch.failure(expectation);
          },
      .tidied =
          context_.outlasts_tidy_failure ? +[](Host host) { subtest_of(host).is_tidy_ = true; } : nullptr,
      .explain = [](Host host,
                    const ocltst_explanation* explanation) { subtest_of(host).explain(*explanation); },
      .called_gl = [](Host host,
                      const ocltst_gl_call* call) { subtest_of(host).context_.dispatch.gl_call(call); },
  };
}

template <typename Call>
void Subtest::run_phase(protocol::Phase phase, Call call) {
  context_.runner.progress().enter(phase);
  try {
    call();
  } catch (...) {
    fail(fmt::format("{}, during {}", current_exception_text(), name_of(phase)), OCLTST_CODE_EXCEPTION);
  }
  if (context_.runner.is_in_child()) _exit(failed_ ? 1 : 0);
}

void Subtest::run_instance() {
  const ocltst_module& entry = context_.module.entry();
  void* const module = context_.module.state();
  void* instance = nullptr;
  run_phase(protocol::Phase::open, [&] {
    if (entry.open_test != nullptr) instance = entry.open_test(module, &host_);
  });
  if (!failed_ && !has_skipped()) {
    run_phase(protocol::Phase::run, [&] { entry.run_test(module, &host_, instance); });
  }
  run_phase(protocol::Phase::close, [&] {
    if (entry.close_test != nullptr) entry.close_test(module, &host_, instance);
  });
}

// The instances share one host, and so one verdict.
void Subtest::run_instances_at_once() {
  std::shared_mutex gate;
  std::vector<std::jthread> threads;
  const std::scoped_lock closed(gate);
  while (threads.size() < context_.threads) {
    threads.emplace_back([&] {
      std::shared_lock{gate}.unlock();
      run_instance();
    });
  }
}

protocol::Finished Subtest::run() {
  const auto start = std::chrono::steady_clock::now();
  run_phase(protocol::Phase::open, [&] {
    if (!context_.module.runs_programs()) context_.dispatch.begin_subtest(id_.c_str(), folder_.c_str());
    context_.threads > 1 ? run_instances_at_once() : run_instance();
  });
  if (!context_.module.runs_programs()) context_.dispatch.end_subtest();

  if (!passed_ && !failed_ && !has_skipped()) fail("the sub-test checked nothing: it reported no verdict");
  context_.runner.progress().explanation.clear();
  return {.skipped = has_skipped(),
          .skip_reason = skip_reason_.value_or(""),
          .seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          .is_tidy = failed_ && is_tidy_};
}

void Subtest::step(const char* name) {
  if (!context_.runner.is_in_child()) {
    const std::scoped_lock lock(mutex_);
    context_.runner.progress().set_step(name);
  }
  context_.dispatch.step(name);
}

void Subtest::explain(const ocltst_explanation& given) {
  protocol::SharedExplanation& shared = context_.runner.progress().explanation;
  const std::scoped_lock lock(mutex_);
  if (given.rule != nullptr) shared.rule.set(given.rule);
  if (given.cause != nullptr) shared.cause.set(given.cause);
  if (given.extension != nullptr) shared.extension.set(given.extension);
  if (given.severity != 0) shared.severity = given.severity;
  if (given.use != 0) shared.use = given.use;
}

void Subtest::attach(std::string name, std::string_view bytes) {
  if (context_.runner.is_in_child()) return;
  std::ranges::replace_if(name, std::not_fn(protocol::is_name_character), '_');
  std::error_code reported_below;
  std::filesystem::create_directories(folder_, reported_below);
  std::ofstream file(folder_ + "/" + name, std::ios::binary);
  file << bytes;
  file.close();
  if (file) {
    context_.runner.remark(Kind::attachment, name);
  } else {
    context_.runner.remark(Kind::warning, fmt::format("cannot attach '{}': {}", name, std::strerror(errno)));
  }
}

void Subtest::measure(const ocltst_measurement& measurement) {
  context_.runner.send(protocol::Measured{protocol::capped(text_or_empty(measurement.name)),
                                          protocol::capped(text_or_empty(measurement.unit)),
                                          measurement.value, measurement.spread, measurement.better});
}

void Subtest::report(uint32_t verdict, std::string_view message) {
  if (verdict != OCLTST_PASS && message.empty()) message = "no reason given";
  switch (verdict) {
    case OCLTST_PASS:
      passed_ = true;
      break;
    case OCLTST_FAIL:
      fail(message);
      break;
    case OCLTST_SKIP: {
      const std::scoped_lock lock(mutex_);
      if (!skip_reason_) skip_reason_ = protocol::capped(message);
      break;
    }
    case OCLTST_WARN:
      context_.runner.remark(Kind::warning, message);
      break;
    default:
      fail(fmt::format("the module reported the unknown verdict {}", verdict));
  }
}

void Subtest::fail(std::string_view message, std::string_view code) {
  failed_ = true;
  context_.runner.remark(Kind::failure, message, code);
  context_.dispatch.failure(nullptr);
}

bool Subtest::has_skipped() {
  const std::scoped_lock lock(mutex_);
  return skip_reason_.has_value();
}

}  // namespace ocltst::worker
