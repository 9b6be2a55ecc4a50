// The machine that the class library sees in a seeded run.
//
// The library is Java code, so whatever it does with a path costs ticks, allocates and warms up
// methods. A longer folder name would then move a compilation or a collection, and with it every
// later switch between threads. So the library is never given the real thing to work on:
//
//                         the library works with        the program, if it asks, is told
//   locale, time zone     en_US, UTF-8, UTC             the same
//   the JDK, class path   /proc/self/fd/200, 201, ...   the real paths
//   a jar in there        /proc/self/fd/202/203.jar     the real path
//   user, folder, kernel  fixed texts until main        the real ones
//
// /proc/self/fd/N is Linux's name for whatever descriptor N has open, so a stand-in path can be
// used like any other. The boot is therefore the same, tick for tick, on every machine. Just before
// main, the VM writes the real values into the strings, which takes no bytecode.
//
// A value that the user sets with -D is part of the run's input, and is left alone unless it is one
// of the paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cortado::stand_in_machine {

using Properties = std::vector<std::pair<std::string, std::string>>;

// Takes the properties that the library would boot with, and returns their stand-ins.
Properties hide(const Properties& properties);
// Call it after the last Java code before main, while new objects still go to the boot space.
void reveal();

// The same file or folder, by a name that does not depend on where it is. Throws StartupError.
std::string path_for(const std::string& real_path);
// The same for an entry of the class path. There a jar's name means nothing, and is hidden too.
std::string class_path_entry_for(const std::string& real_path);
// No file has that stand-in name. So a native method that is given it must get this path instead.
std::optional<std::string> jar_behind(std::string_view path);
// Whether the library itself is asking where this stand-in path really leads. It is not told.
bool must_stay_unresolved(std::string_view path);
// A folder's stand-in is a symbolic link, which Files.walk would not enter. This gives such a path
// a final slash, so that lstat sees the folder. `path` is in a buffer of the library's, of 2 KB or
// more.
void hide_link(char* path);
// Whether the running call of System, File or Path was made by the program, and not by the library.
bool is_program_asking();

}  // namespace cortado::stand_in_machine
