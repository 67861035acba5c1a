// The few calls of testlib that the tests' validators use, written for these tests. They read forwards, strictly.
#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>

#define ensure(condition) ((condition) ? void() : std::exit(3))

inline void registerValidation(int, char**) {}

struct InStream {
  long long readLong(long long lo, long long hi) {
    const char* token = next();
    const long long value = std::atoll(token);
    char plain[32];
    std::snprintf(plain, sizeof plain, "%lld", value);
    ensure(std::strcmp(plain, token) == 0 && lo <= value && value <= hi);
    return value;
  }
  int readInt(int lo, int hi) { return readLong(lo, hi); }
  void readSpace() { ensure(std::getchar() == ' '); }
  void readEoln() { ensure(std::getchar() == '\n'); }
  void readEof() { ensure(std::getchar() == EOF); }
  void skipBlanks() { std::ignore = std::scanf(" "); }
  // The judge's header has no such call.
  int readDigit() { return readInt(0, 9); }

 private:
  char token[32];

  const char* next() {
    int length = 0, letter;
    while ((letter = std::getchar()) > ' ' && length < 31) token[length++] = letter;
    std::ungetc(letter, stdin);
    token[length] = 0;
    return token;
  }
};

inline InStream inf;
#endif
