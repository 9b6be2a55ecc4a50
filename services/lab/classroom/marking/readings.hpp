// What a student may have meant.
//
// The stepper calls one thread t4, `thread t4` and `t4 (nap)`, and one method `sum` and
// `Loops.sum`. An answer that is spelt in any such way is right. One that is only close is not, but
// the student is told how it is close, and `grade` shows it to the instructor.
#pragma once

#include <string>
#include <vector>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// The texts that `given` stands for, itself first. It is right if one of them is. This needs no
// right answer, so it works with a key's digests too. `program` holds the lab's sources.
std::vector<std::string> readings_of(const Question& question, const std::string& given,
                                     const Files& program);

// How a wrong answer is nearly right, in a sentence that does not hold the right one. Empty if it
// is not.
std::string near_miss(const Question& question, const std::string& given,
                      const Solution::Answer& right, const Files& program);

}  // namespace cortado::lab
