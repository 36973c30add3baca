#include "run_options.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <limits>

#include <ocltst/results/run_folder.hpp>

namespace ocltst::cli {
namespace {

enum class EmptyList { allowed, refused };

// What an option and its companion for list files give, such as -t and -T.
std::vector<runner::Entry> entries_of(const CommandLine& line, const std::string& option, const char* flag,
                                      EmptyList empty) {
  std::vector<runner::Entry> entries;
  for (const auto& text : line.texts(option)) entries.push_back({text, flag});
  for (const auto& path : line.texts(option + "-file")) {
    auto listed = runner::read_list_file(path);
    // No entries would mean everything, which is not what an empty list asks for.
    if (listed.empty() && empty == EmptyList::refused) throw std::runtime_error(path + " lists nothing");
    std::ranges::move(listed, std::back_inserter(entries));
  }
  return entries;
}

std::map<std::string, std::string> params_of(const CommandLine& line) {
  std::map<std::string, std::string> params;
  for (const auto& setting : line.texts("param")) {
    const size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw std::runtime_error(fmt::format("--param takes KEY=VALUE, not '{}'", setting));
    }
    params[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  return params;
}

}  // namespace

po::options_description driver_options() {
  po::options_description options("The way to the driver", help_width);
  // clang-format off
  options.add_options()
      ("wrap", many("NAME[:KEY=VALUE,...]"), "lead CL calls through a wrapper or any Khronos layer; the first is nearest the caller")
      ("driver", one("LIB.so"), "use this driver and no other, installed or not")
      ("build-options", one("TEXT"), "add these to every kernel build")
      ("cold", "bypass the drivers' kernel caches, as --driver does");
  // clang-format on
  return options;
}

results::RunOptions read_driver_options(const CommandLine& line) {
  return {.wrappers = line.texts("wrap"),
          .driver = line.text("driver").value_or(""),
          .build_options = line.text("build-options").value_or(""),
          .cold = line.has("cold")};
}

// Wrappers make the folder when they write to it, so a run that leaves no file leaves no folder.
std::string folder_for_wrappers(const CommandLine& line) {
  if (const auto wanted = line.text("out")) return results::make_run_folder(*wanted);
  return fmt::format("ocltst-results/{:%Y%m%d-%H%M%S}-{}", fmt::localtime(std::time(nullptr)), getpid());
}

po::options_description run_options() {
  // clang-format off
  po::options_description what("What to run", help_width);
  what.add_options()
      ("module,m", many("MODULE"), "a module by name or path, a test program, or a CTS list (default: all installed modules)")
      ("module-file,M", many("FILE"), "a list of modules")
      ("test,t", many("WHAT"), "select: 3, 0-3, Test, Test[3], Test[4-], an id, or a glob over ids")
      ("test-file,T", many("FILE"), "a list of what to select")
      ("avoid,a", many("WHAT"), "avoid, in the forms of -t")
      ("avoid-file,A", many("FILE"), "a list of what to avoid")
      ("tags", many("A,-B"), "select tests tagged A, avoid those tagged B");
  po::options_description where("Where", help_width);
  where.add_options()
      ("platform,p", one("PLATFORM"), "a number, or part of a name or vendor (default: the first with a GPU)")
      ("device,g", one("N"), "the platform's device N (default: its first GPU, else device 0)")
      ("cpu,c", "use a CPU device; -g then counts only those");
  po::options_description how("How", help_width);
  how.add_options()
      ("jobs,j", one("N"), "run N workers side by side (default: 1)")
      ("timeout", one("SECONDS"), "limit for each sub-test (default: the test's own, else 60)")
      ("isolate", "give each sub-test a fresh worker")
      ("param", many("KEY=VALUE"), "set a test's own parameter")
      ("seed", one("N"), "the seed of all random data (default: 1)")
      ("gl", one("KIND"), "the kind of GL context: auto, egl or glx")
      ("gl-sharing", one("WAY"), "auto, native (skip if the driver cannot) or emulated")
      ("out", one("DIR"), "the run folder (default: a new one under ocltst-results)");
  po::options_description debugging("Debugging", help_width);
  debugging.add_options()
      ("under", one("'COMMAND'"), "run each sub-test under gdb, valgrind or the like, on the terminal")
      ("fail-fast", "stop at the first unexpected result")
      ("bisect", "exit 125 when nothing could be judged, for git bisect run");
  // clang-format on
  po::options_description all(help_width);
  all.add(what).add(where).add(how).add(driver_options()).add(debugging);
  return all;
}

runner::RunRequest read_run_request(const CommandLine& line, const Invocation& invocation) {
  runner::RunRequest request{
      .command = invocation.words,
      .modules = entries_of(line, "module", "-m", EmptyList::refused),
      .wishes = {.select = entries_of(line, "test", "-t", EmptyList::refused),
                 .avoid = entries_of(line, "avoid", "-a", EmptyList::allowed),
                 .tags = line.texts("tags")},
      .device = {.platform = line.text("platform"),
                 .device = line.number("device", 0, std::numeric_limits<uint32_t>::max()),
                 .cpu = line.has("cpu")},
      .out = line.text("out").value_or("")};
  request.wishes.named_modules = !request.modules.empty();
  results::RunOptions& options = request.options = read_driver_options(line);
  options.modules = texts_of(request.modules);
  options.select = texts_of(request.wishes.select);
  options.avoid = texts_of(request.wishes.avoid);
  options.tags = request.wishes.tags;
  options.params = params_of(line);
  options.seed = line.number("seed", 0, std::numeric_limits<uint64_t>::max()).value_or(1);
  options.workers = static_cast<uint32_t>(line.number("jobs", 1, most_workers).value_or(1));
  options.timeout_seconds = line.seconds("timeout");
  options.isolate = line.has("isolate");
  options.gl = line.choice("gl", {"auto", "egl", "glx"});
  options.gl_sharing = line.choice("gl-sharing", {"auto", "native", "emulated"});
  options.under = line.text("under").value_or("");
  options.fail_fast = line.has("fail-fast");
  options.bisect = line.has("bisect");
  return request;
}

}  // namespace ocltst::cli
