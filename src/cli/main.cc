#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <thread>

#include "cli/commands.h"
#include "cli/folder.h"
#include "cli/json.h"

namespace fg {
namespace {

using Command = Exit (*)(const Options&);

class CommandLine {
 public:
  CommandLine() {
    app_.set_help_flag("--help", "Show this help");
    app_.set_version_flag("-V,--version", "pg_face " VERSION);
    app_.require_subcommand(1)->fallthrough();
    app_.footer(
        "Connection options and PG* environment variables are psql's. See pg_face --help for "
        "them.\n"
        "Exit codes: 0 success, 1 no match, 2 wrong usage, 3 a bad photo or folder, 4 any other "
        "failure.");
    add_common_options();
    add_commands();
  }

  Exit run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::success : Exit::usage;
    }
    try {
      return run_command();
    } catch (const DatabaseError& error) {
      return fail(error, Exit::failure, error.hint);
    } catch (const BadFile& error) {
      return fail(error, Exit::bad_file);
    } catch (const std::exception& error) {
      return fail(error, Exit::failure);
    }
  }

 private:
  void add_common_options() {
    ConnectionOptions& connection = options_.connection;
    app_.add_option("-h,--host", connection.host, "The server's host, or its socket's folder");
    app_.add_option("-p,--port", connection.port, "The server's port");
    app_.add_option("-U,--username", connection.user, "The database user");
    app_.add_option("-d,--dbname", connection.database, "The database, or a connection string");
    app_.add_flag("-w,--no-password", never_asks_, "Never ask for a password");
    app_.add_flag("-W,--password", always_asks_, "Ask for a password at once");
    app_.add_flag("--json", options_.json, "Print the result as JSON");
  }

  CLI::App* add_command(const std::string& name, Command command, const std::string& description) {
    CLI::App* added =
        app_.add_subcommand(name, description)->callback([this, command] { command_ = command; });
    if (command != pack)
      added
          ->add_option("GALLERY", options_.gallery,
                       "The gallery's name, perhaps after a schema and a dot")
          ->required();
    if (command == enroll || command == pack)
      added->add_option("DIR", options_.folder, "A folder of PERSON/IMAGE")->required();
    return added;
  }

  void add_commands() {
    CLI::App* command =
        add_command("enroll", enroll, "Enrol a folder's photos, or those that are not yet there");
    command
        ->add_option("--create", options_.method,
                     "Make the gallery if it is not there: a model of face_models(), such as mbf "
                     "or gaussian, or texture or colour")
        ->type_name("METHOD");
    options_.jobs = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
    command->add_option("-j,--jobs", options_.jobs, "How many connections to use")
        ->check(CLI::Range(1, 256))
        ->capture_default_str();

    command = add_command("identify", identify, "Say who is in each photo");
    command->add_option("PHOTO", options_.photos)->required();
    command->add_option("-k,--people", options_.people, "How many of the nearest people to list")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();

    command = add_command("verify", verify, "Say whether a photo shows a person");
    command->add_option("PERSON", options_.person)->required();
    command
        ->add_option_function<std::string>(
            "PHOTO", [this](const std::string& photo) { options_.photos = {photo}; })
        ->required();

    command = add_command("report", report,
                          "Write an HTML page on how well the gallery tells people apart");
    command->add_option("-o,--output", options_.output, "The page's file")->capture_default_str();

    add_command("pack", pack,
                "Print a folder as rows of (person, name, image), for COPY (FORMAT binary)");
  }

  void ask_for_password() {
    const char* typed = getpass("Password: ");
    options_.connection.password = typed == nullptr ? "" : typed;
  }

  Exit run_command() {
    if (always_asks_) ask_for_password();
    try {
      return command_(options_);
    } catch (const PasswordNeeded&) {
      if (never_asks_ || always_asks_) throw;
    }
    ask_for_password();
    return command_(options_);
  }

  Exit fail(const std::exception& error, Exit exit, const std::string& hint = "") const {
    fmt::print(stderr, "pg_face: {}\n{}", error.what(), hint.empty() ? "" : hint + "\n");
    if (options_.json) print_json({{"error", error.what()}});
    return exit;
  }

  CLI::App app_{
      "A client for face_gaussian's galleries. It sends photos to the server, which recognises "
      "them.",
      "pg_face"};
  Options options_;
  Command command_ = nullptr;
  bool never_asks_ = false;
  bool always_asks_ = false;
};

}  // namespace
}  // namespace fg

int main(int argc, char** argv) try {
  return static_cast<int>(fg::CommandLine().run(argc, argv));
} catch (...) {
  return static_cast<int>(fg::Exit::failure);  // Even the error could not be printed.
}
