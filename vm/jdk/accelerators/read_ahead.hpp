// Read-ahead: a second processor prepares the JDK's classes before the program asks for them.
//
// A short program spends a third of its time on reading and parsing the JDK's classes, and on
// decoding their methods. That work needs no Java code, and each run of a program does nearly the
// same. So a run leaves a list of what it used, and the next one has a thread work through it:
//
//   reader   [ String ][ Thread ][ System ][ HashMap ] ...      read, parse, decode
//   main      ... needs String ...... needs Thread ...          load supertypes, link, initialize
//
// The invariant: a prepared class is not loaded. Nothing knows of it until the VM would have read
// that very file, so a wrong list wastes some work and changes no result. Until then the Klass
// belongs to the reader alone. Nobody waits for the reader: whoever comes too early does the work.
#pragma once

namespace cortado {

// Call it once, when the boot class path is there.
void start_reading_ahead();

}  // namespace cortado
