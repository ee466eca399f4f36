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

  CLI::App* add_command(const std::string& name, Command command, const std::string& description,
                        const std::string& target = "GALLERY") {
    CLI::App* added =
        app_.add_subcommand(name, description)->callback([this, command] { command_ = command; });
    if (!target.empty())
      added->add_option(target, options_.gallery, "Its name, perhaps after a schema and a dot")
          ->required();
    return added;
  }

  void add_jobs(CLI::App* command) {
    options_.jobs = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
    command->add_option("-j,--jobs", options_.jobs, "How many connections to use")
        ->check(CLI::Range(1, 256))
        ->capture_default_str();
  }

  void add_enroll() {
    CLI::App* command =
        add_command("enroll", enroll, "Enrol photos, or those that are not yet there");
    command
        ->add_option("SOURCE", options_.folder,
                     "A folder, one photo, or a CSV list of names and photos")
        ->required();
    command
        ->add_option("--create", options_.method,
                     "Make the gallery if it is not there: a model of face_models(), such as mbf "
                     "or gaussian, or texture or colour")
        ->type_name("METHOD");
    const std::map<std::string, Naming> namings{
        {"file", Naming::file}, {"folder", Naming::folder}, {"top", Naming::top}};
    command
        ->add_option_function<std::string>(
            "--names",
            [this, namings](const std::string& key) { options_.naming = namings.at(key); },
            "Name each photo by its file, the folder that it is in, or its top folder")
        ->check(CLI::IsMember(namings));
    command->add_option("--person", options_.person, "Give all photos this name");
    command->add_option("--name-column", options_.name_column,
                        "The title of a list's column of names");
    command->add_flag("--dry-run", options_.is_dry_run, "Only show the names that it would use");
    add_jobs(command);
  }

  void add_gallery_commands() {
    add_enroll();
    CLI::App* command = add_command("identify", identify, "Say who is in each photo");
    command->add_option("PHOTO", options_.photos, "Photos, or folders of them")->required();
    command
        ->add_option("-k,--people", options_.people,
                     "List so many of the people nearest to each photo's subject")
        ->check(CLI::Range(1, 1'000'000));
    add_jobs(command);

    command = add_command("verify", verify, "Say whether a photo shows a person");
    command->add_option("PERSON", options_.person)->required();
    command->add_option_function<std::string>("PHOTO", take_photo())->required();

    command =
        add_command("migrate", migrate, "Describe a gallery's photos again, by another method");
    command->add_option("--to", options_.method)->type_name("METHOD")->required();
    command->add_option("--photos", options_.folder, "The folder that was enrolled")
        ->type_name("DIR")
        ->required();
    command->add_flag("--drop-missing", options_.drops_missing,
                      "Delete the rows that cannot be made again");
    add_jobs(command);
  }

  void add_library_commands() {
    CLI::App* command = add_command(
        "scan", scan, "Find and group the faces under a folder, or what has changed", "LIBRARY");
    command->add_option("DIR", options_.folder)->required();
    command->add_option("--model", options_.method,
                        "For a new library; by default the best that is installed");
    command
        ->add_option("--min-face", options_.min_face,
                     "The smallest face, in pixels; by default 24, or 48 in a file of over 1 MB")
        ->check(CLI::PositiveNumber);
    add_jobs(command);

    add_command("people", list_people, "List the people, those with the most faces first",
                "LIBRARY");

    command = add_command("name", name_person, "Name a person", "LIBRARY");
    command->add_option("PERSON", options_.person, "A number, or the name so far")->required();
    command->add_option("NAME", options_.name)->required();

    command = add_command("merge", merge_people, "Make several people one: the first", "LIBRARY");
    command->add_option("PERSON", options_.persons, "Numbers or names")
        ->required()
        ->expected(2, -1);

    command = add_command("move", move_faces, "Give faces to another person", "LIBRARY");
    command->add_option("FACE", options_.faces, "Their numbers, as find and report show them")
        ->required();
    CLI::Option_group* target = command->add_option_group("Whose they are");
    target->add_option("--to", options_.person, "A number, a name, or a new name");
    target->add_flag("--nobody")->description("Keep them out of every group");
    target->require_option(1);

    command = add_command("find", find_photos, "List the photos that show all of these people",
                          "LIBRARY");
    command->add_option("PERSON", options_.persons, "Numbers or names");
    command->add_option_function<std::string>("--photo", take_photo(), "The person in this photo");
    command->require_option(2, 3);
  }

  void add_commands() {
    add_gallery_commands();
    add_library_commands();
    CLI::App* command =
        add_command("report", report, "Write an HTML page on a gallery or a library", "NAME");
    command->add_option("-o,--output", options_.output, "The page's file")->capture_default_str();
    command
        ->add_option("--photos", options_.folder,
                     "Show faces, from the folder that was enrolled or scanned")
        ->type_name("DIR");
    add_jobs(command);

    add_command("pack", pack,
                "Print a folder as rows of (person, name, image), for COPY (FORMAT binary)", "")
        ->add_option("DIR", options_.folder, "A folder of PERSON/IMAGE")
        ->required();
  }

  std::function<void(const std::string&)> take_photo() {
    return [this](const std::string& photo) { options_.photos = {photo}; };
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
      "A client for face_gaussian's galleries and photo libraries. It sends photos to the server, "
      "which recognises "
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
