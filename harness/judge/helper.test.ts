import { expect, test } from "vitest";
import { whyUnbuilt } from "./helper.ts";

test.each([
  ["gen.cpp:1:10: fatal error: boost/multiprecision/cpp_int.hpp: No such file or directory", "libboost-dev"],
  ["gen.cpp:1:10: fatal error: 'boost/rational.hpp' file not found", "libboost-dev"],
  ["boost/gen.cpp:1:10: fatal error: mine.h: No such file or directory", "Mend it"],
])("%s is answered with %s", (said, advice) => {
  expect(whyUnbuilt(said)).toContain(advice);
});
