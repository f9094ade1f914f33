gridfuzz(1)

# NAME

gridfuzz - hold fast grid simulations to naive ones, by fuzzing

# SYNOPSIS

*gridfuzz* _COMMAND_ [_SIM_] [_options_] [*--* _PROGRAM_ _ARG_...]

# DESCRIPTION

gridfuzz runs a subject and a naive reference on the same grids. It shrinks
whatever they disagree on, and stores it as a finding. The subject is every back
end of the built-in core that this CPU runs, or else code of your own.

_SIM_ is *bomberman*, *puyo*, *tsu*, or a JSON file that describes another problem's
input. That file may name its code, with the keys _reference_, _subjects_,
_flags_, _generator_, _validator_, _checker_ and _tolerance_, which options override. A case
is the judge's own input text.

Code that defines the functions of <gridfuzz/model.h>, in C, C++, Python or
Rust, is a model. It runs in
one process with its reference, and is compared with it after each move.

# COMMANDS

*init* _DIR_ [*--template* *life*|*game*|*kernel*|*python*|*rust*]
	Write a small working project to start from.

*check* [_SIM_]
	Test on generated cases, and shrink the first that fails. By default it
	stops after 10,000 cases of each simulation (200,000 of a model), or 20
	seconds.

*fuzz* [_SIM_]
	Start or resume a campaign under libFuzzer and AFL++. It runs for a minute
	by default, goes on after a finding, and ends with a report.

*status*
	Show a campaign, during a run or after it.

*report*
	Write _DIR_/report.html.

*repro* [_SIM_] _FINDING_|_FILE_
	Run one stored case again, and show where it goes wrong.

*shrink* [_SIM_] _FINDING_|_FILE_
	Make a failing case as small as it can be.

*ignore* _FINDING_ *--reason* _TEXT_
	Set a known finding aside, in ./gridfuzz-ignore.json. It still shows, but
	fails no run.

*score* [_SIM_]
	Plant small faults in the subject, one at a time, and say which of them a run
	would catch.

*replay* [_SIM_] [_PATH_...]
	Run stored cases against the reference and their pinned answers; by
	default, the shipped corpus.

*corpus* *add*|*merge*|*minimize* [_SIM_] [_PATH_...]
	Promote a case, take in cases that add coverage or situations, or drop those
	that add neither. A case with a name of its own is never dropped.

*merge* _OTHER_...
	Add other campaigns' folders to this one.

*run* _SIM_ [_FILE_]
	Read the judge's input, and print the judge's output.

*gen* _SIM_
	Make cases inside the judge's limits.

*doctor*
	Say what this machine can run, and how to mend each lack.

# OPTIONS

*gridfuzz* _COMMAND_ *--help* lists those that a command takes.

## Choosing a subject

*--source* _FILE_
	A whole program in C, C++, Rust, Python, Java or JavaScript, or one that is built
	already.

*--link* _FILE_
	A model, or a function as <gridfuzz/subject.h> declares. May be repeated.

*--* _PROGRAM_ _ARG_...
	Any program that reads standard input.

*--reference* _FILE_
	The naive program to hold the subject to. Without any reference, *replay*
	holds it to the .out files, and *check* and *fuzz* leave answers unchecked.

*--against* _REV_
	Hold each subject to its own code at this git revision.

*--generator* _FILE_
	A program that takes a seed as its argument, and prints one case.

*--only* _A_,_B_
	Test only these of the description's subjects.

*--flags* _STRING_
	Compiler and linker flags for all C and C++.

*--validator* _FILE_
	A program that reads a case, and exits 0 if it is legal. No other case is run.

*--checker* _FILE_
	A program that takes the input, output and answer files, with testlib's exit
	codes.

*--tolerance* _E_
	Numbers agree within this absolute or relative error.

*--limit* _NAME_=_MAX_, *--floating*
	Move an upper limit of the input; include Puyo boards that are not settled.

*--time-limit* _D_
	A judge's limit. A case on which the build that ships takes longer is a finding.

*--timeout* _D_,  *--memory* _MB_, *--output-limit* _MB_
	Limits for one case; the first is of CPU time. They are no security sandbox: a subject runs with your
	rights.

## Running

*--time* _D_
	Stop after _D_: 30s, 10m, 8h or forever.

*--cases* _N_, *--seed* _S_, *--jobs* _N_
	How many cases, which ones, and on how many cores.

*--engine* *libfuzzer*|*afl*
	Use one engine only.

*--dir* _DIR_, *--machine* _NAME_
	The campaign's folder (default: gridfuzz-out), and this machine's name in it.

*--impl* _NAME_, *--trace*
	For *run*: the reference or a back end; draw each step.

*--count* _N_, *--chains* _K_, *--out* _PATH_
	For *gen*: how many cases, of how many steps, and where. *shrink* takes
	*--out* too.

*--name* _NAME_, *--to* _DIR_
	For *corpus* and *score*: the case's name, and the corpus.

*--corpus*, *--save*, *--min* _PERCENT_
	For *score*: judge the corpus alone; add cases that catch what it misses; exit 1
	below this share.

*--raw*
	Read _FILE_ as an engine's bytes, whatever its name.

## Output

*--json*
	Print one JSON object.

*--lcov* _FILE_
	For *check*, *fuzz* and *replay*: also write the subjects' line coverage as an lcov tracefile.

*--junit* _FILE_
	For *replay*: also write JUnit XML.

*--situations*
	List the situations reached and missed.

# EXIT STATUS

*0*
	Cases ran, and no finding is open for what was tested.

*1*
	There are findings, or a score is below *--min*.

*2*
	Bad usage, bad input, a broken configuration, or nothing was tested.

*128* + signal
	Interrupted. SIGINT or SIGTERM ends *fuzz* in order, with 0 or 1, and *check* with 1 if it has a finding.

# ENVIRONMENT

*CC*, *CXX*
	The compilers of the build that ships, by default gcc and g++.

*GRIDFUZZ_BRIEF*
	If set, lines are neither counted nor ranked, which saves a few seconds a run.
	Verdicts stay the same.

*NO_COLOR*
	Turns colour off.

*TMPDIR*
	Where scratch folders go.

*XDG_CACHE_HOME*
	Subjects are built into its folder gridfuzz, by default ~/.cache/gridfuzz.

*GITHUB_ACTIONS*, *GITHUB_STEP_SUMMARY*
	Under GitHub Actions, findings become annotations and a step summary.

# EXAMPLES

Find the smallest board on which a submission is wrong:

	gridfuzz check puyo --source mine.cpp

Hold a function to the reference overnight:

	gridfuzz fuzz puyo --link fast.c --time 8h

# SEE ALSO

The manual in share/doc/gridfuzz/docs, under the installation's prefix.
