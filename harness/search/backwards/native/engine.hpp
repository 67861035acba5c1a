// What reader.hpp asks of engine.cpp, which is compiled only once.
#ifndef BACKWARDS_ENGINE_HPP
#define BACKWARDS_ENGINE_HPP
#include <string>

namespace backwards {
using Integer = __int128;

// Answers the judge's questions. It returns only in a fork, which goes on to make one input.
void serve();

// `places` moves the decimal point in what is printed.
Integer integer(int site, Integer lo, Integer hi, int places);
Integer unboundedInteger(int site);
std::string word(int site, const std::string& pattern, bool isLine);
bool endsHere(int site, bool isWholeInput);
void print(char letter);
// The next read belongs with the last one, and is redrawn with it.
void join();
void finish();
void check(int id, bool holds);
bool matches(const std::string& pattern, const std::string& word);
}  // namespace backwards

#endif
