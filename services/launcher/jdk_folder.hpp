// --make-jdk: a folder that build tools take for a JDK, and whose `java` is cortado.
//
// Maven, Gradle and IDEs are not told which VM to run, but where a JDK is, and they add /bin/java.
//
//   FOLDER/real-jdk     a link to the JDK, which all other links go through
//   FOLDER/bin/java     a script that starts this cortado
//   FOLDER/bin/jshell   a script that starts the JDK's jshell on it
//   the rest            links: bin/javac, lib, conf, release ...
//
// The script makes FOLDER the program's `java.home`. A program that starts another VM looks for it
// there, as Maven does for its tests, and would otherwise start HotSpot without anyone noticing.
#pragma once

#include <string>

namespace cortado {

// Returns what to tell the user. Throws StartupError, and then leaves nothing behind.
std::string make_jdk_folder(const std::string& folder, const std::string& jdk_home);

}  // namespace cortado
