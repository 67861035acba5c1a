import { basename, dirname, join } from "node:path";
import { filesBelow, isFolder, list, stemOf } from "../../files/paths.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { newProblem, type Problem } from "../../model/problem.ts";
import { isSource } from "../../program/languages/registry.ts";
import { readHubEntry } from "./baekjoon-hub.ts";
import { casesAmong, isCaseFile } from "./case-files.ts";
import { cphFilesFor, readCph } from "./cph.ts";

/** One way to take the cases that lie beside a source. */
export interface Reading {
  /** What to give as PROBLEM to choose this one. */
  path: string;
  /** Whether the cases name this source, and so are no other's. */
  isOwn: boolean;
  problem: Problem;
}

/** Folders in which tools keep downloaded cases, where an input may lack its answer. */
const caseFolderNames: string[] = ["test", "tests", "testcases"];

export function readingsBeside(source: string): Reading[] {
  return readerOf(dirname(source))(source);
}

/** Lists a folder once, for all the sources in it. */
export function readerOf(folder: string): (source: string) => Reading[] {
  const { files } = list(folder);
  const stems = new Set(files.filter(isSource).map(stemOf));
  const ownerOf = (file: string): string | undefined =>
    [stemOf(file), stemOf(stemOf(file))].find((stem) => stems.has(stem));
  const owned = new Map(
    groupBy(files.filter(isCaseFile), ownerOf).map((group) => [ownerOf(group[0]), group]),
  );
  // Beside 1000.py and 1001.py, cases that name neither are for one of them at most.
  const isOneProblem = unique([...stems].flatMap((stem) => stem.match(/\d{4,}/) ?? [])).length <= 1;
  const shared = isOneProblem ? (owned.get(undefined) ?? []) : [];
  const caseFolders = caseFolderNames
    .map((name) => join(folder, name))
    .filter((path) => isOneProblem && isFolder(path) && !filesBelow(path).some(isSource));
  return (source) => readingsOf(source, owned.get(stemOf(source)) ?? [], shared, caseFolders);
}

function readingsOf(source: string, own: string[], shared: string[], caseFolders: string[]): Reading[] {
  const folder = dirname(source);

  const loose = looseProblem(folder, [...own, ...shared], folder);
  // Where cases are named for their source, so is the problem.
  const name = `${loose.id}-${stemOf(source)}`;
  const beside = own.length > 0 && !loose.url ? { ...loose, id: name, title: name } : loose;
  const readings: Reading[] = [
    ...cphFilesFor(source).map((path) => ({ path, isOwn: true, problem: readCph(path) })),
    ...caseFolders.map((path) => ({
      path,
      isOwn: false,
      problem: looseProblem(folder, filesBelow(path), path),
    })),
    { path: folder, isOwn: own.length > 0, problem: beside },
  ].filter(({ problem }) => problem.cases.length > 0 || problem.lacks);
  // A scratch input.txt does not compete with real cases.
  const answered = readings.filter(({ problem }) => hasAnswers(problem));
  return answered.length > 0 ? answered : readings;
}

export function hasAnswers(problem: Problem): boolean {
  return problem.cases.some(({ answer }) => answer !== undefined);
}

/** Every case in a folder and below it, but not those of other problems' folders. */
export function readCaseFolder(folder: string): Problem {
  const gather = (from: string, depth: number): string[] => {
    const { files, folders } = list(from);
    if (depth > 4 || basename(from) === "node_modules" || (depth > 0 && files.some(isSource))) return [];
    return [...files, ...folders.flatMap((each) => gather(each, depth + 1))];
  };
  const home = caseFolderNames.includes(basename(folder)) ? dirname(folder) : folder;
  return looseProblem(home, gather(folder, 0), folder);
}

export function looseProblem(folder: string, files: string[], casesFolder: string): Problem {
  const hub = readHubEntry(folder);
  const cases = casesAmong(files, casesFolder);
  const unanswered = cases.flatMap(({ input, answer }) => (!answer && "path" in input ? [input.path] : []));
  const mayLackAnswer = (file: string): boolean =>
    !file.endsWith(".in") || caseFolderNames.includes(basename(dirname(file)));
  return newProblem({
    id: hub?.number ?? basename(folder).normalize(),
    title: hub?.title,
    url: hub?.number && `https://www.acmicpc.net/problem/${hub.number}`,
    profile: hub?.number ? "baekjoon" : "plain",
    folder,
    casesFolder,
    layout: "folder",
    cases,
    answersOptional: unanswered.every(mayLackAnswer),
  });
}
