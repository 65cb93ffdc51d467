"""Runs the end-to-end tests, or those that the arguments name, for scripts/check-windows."""

import multiprocessing
import os
import sys
import time
import unittest
from pathlib import Path

# Every test runs but these. A name is a module, or a module and a test.
LEFT_OUT = {
    "it starts none of the tools": ["layers", "embedding", "boundary.the_library"],
    "it brings about faults through LD_PRELOAD": ["edit_safety"],
    "it needs Godot": ["godot_interface"],
    "it links programs for Linux": ["play_builds", "play_library"],
    "it needs the tools as commands of a Unix system": [
        "psedit.the_manuals_examples_work",
        "examples", "game", "manual", "recipes", "server_neovim"],
    "Wine shows a symbolic link as a plain file or folder": [
        "diff.an_unread_texture_is_unknown_and_told_once", "diff.what_is_known_is_still_told",
        "diff.one_file_that_both_sides_share_is_the_same", "diff.an_effect_or_a_unit_is_no_difference",
        "diff.a_size_that_comes_from_the_image_is_no_difference",
        "merge.links_and_their_targets_stay", "merge.it_says_which_textures_it_did_not_compare",
        "boundary.a_link_that_the_system_cannot_resolve_is_not_followed",
        "psedit.no_link_is_left_leading_nowhere", "psedit.a_link_that_leads_nowhere_already_stops_nothing",
        "psedit.nothing_is_changed_through_a_link_that_leads_outside", "psedit.a_link_that_moves_becomes_a_file",
        "faults.what_is_not_a_file", "mods.a_searched_folder_answers_as_the_disk_does",
        "writes.two_spellings_of_one_output", "boundary.a_child_is_named_but_never_quoted",
        "boundary.a_finding_says_that_a_link_leads_outside", "boundary.a_link_ends_where_the_system_says",
        "boundary.each_tool_names_one_root_that_allows_all", "boundary.it_is_never_a_home_folder",
        "boundary.it_is_the_narrowest_and_leaves_hidden_files_out",
        "boundary.links_in_a_searched_folder", "boundary.psconv_stays_within_its_output", "broken_mods.a_unit_folder",
        "broken_mods.a_unit_folder_of_another_name", "broken_mods.a_faction_folder", "broken_mods.a_units_folder",
        "broken_mods.a_resource_folder", "broken_mods.a_loop", "broken_mods.a_second_name_needs_its_own_file",
        "sharing.one_output_may_read_the_shared_folder_but_not_through_a_link",
        "sharing.a_link_called_as_the_shared_folder_is_not_searched", "units.the_target_of_a_link_is_used",
        "move.links", "sharing.images_go_beside_if_the_folders_name_is_taken"],
    "Windows has no such names": [
        "fixes.a_patch_applies_whatever_the_names_and_links", "writes.a_stream_that_leads_to_a_file_is_added_to",
        "godot.a_path_that_godot_cannot_open_is_refused", "godot.names_and_paths_stay_text",
        "plain.godot_gets_no_name_that_it_cannot_open"],
    "it needs Unix's permissions or attributes": [
        "faults.an_unreadable_file_does_not_stop_the_batch", "fixes.extended_attributes_are_kept"],
    "Wine cannot start in so little memory": ["fixes.text_comes_back_when_memory_runs_out"],
    "Wine's console writes escapes of its own": [
        "settings.colour_is_only_for_a_terminal", "table.a_terminal_gives_the_width",
        "diff.only_a_terminal_is_told_that_nothing_differs", "units.a_terminal_ends_with_what_needs_attention"],
}
# These sweep over syntax and arithmetic, with a new process for each case, which is slow under Wine.
SWEEPS = ["boo", "cost", "engines", "findings", "godot_fit", "godot_flat", "godot_ledger", "ledger", "motion", "play",
          "resolve", "slips", "assets.a_jpeg_needs_its_end_marker",
          "server_editing.any_start_of_a_file_gets_edits_around_the_cursor", "windows_corpus.godot_scenes",
          "limits.children_that_double", "limits.many_winding_paths", "uses.too_many_uses_are_refused",
          "limits.many_things_below_the_limits", "limits.many_things_that_are_right", "broken_mods.wide_encodings",
          "broken_mods.empty_or_something_else", "fixes.mistakes_that_hide_behind_others",
          "merge_random", "server.every_step_of_typing_is_survived", "set.every_field_of_every_format",
          "set.psdump_shows_the_new_curve"]
if "PSKIT_SWEEPS" not in os.environ:
    LEFT_OUT["it is slow, and PSKIT_SWEEPS is not set"] = SWEEPS


def cases(suite):
    for member in suite:
        yield from cases(member) if isinstance(member, unittest.TestSuite) else [member]


def names_of(case):
    module, *_, test = (part.removeprefix("test_") for part in case.id().split("."))
    return {module, f"{module}.{test}"}


def run(index):
    result, start = unittest.TestResult(), time.monotonic()
    unittest.TestSuite([chosen[index]]).run(result)
    faults = [f"FAILED: {case}\n{text}" for case, text in result.failures + result.errors]
    return chosen[index].id(), faults, [reason for _, reason in result.skipped], time.monotonic() - start


# test_windows_corpus takes the place of test_corpus.
NEED_MATERIAL = {"test_corpus", "test_corpus_edits", "test_megaglest"}
modules = sorted({path.stem for path in Path(__file__).parent.glob("test_*.py")} - NEED_MATERIAL)
everything = list({case.id(): case for case in cases(unittest.defaultTestLoader.loadTestsFromNames(modules))}.values())
left_out, asked = {name for names in LEFT_OUT.values() for name in names}, set(sys.argv[1:])
if unknown := (left_out | asked) - {name for case in everything for name in names_of(case)}:
    sys.exit(f"There is no test called {', '.join(sorted(unknown))}.")
chosen = [case for case in everything if (names_of(case) & asked if asked else not names_of(case) & left_out)]

for why, names in {} if asked else LEFT_OUT.items():
    print(f"Left out, since {why}: {', '.join(names)}", flush=True)
failed = skipped = 0
with multiprocessing.get_context("fork").Pool(2 * os.cpu_count()) as pool:
    for name, faults, reasons, seconds in pool.imap_unordered(run, range(len(chosen))):
        failed, skipped = failed + bool(faults), skipped + bool(reasons and not faults)
        outcome = "FAILED" if faults else f"skipped: {reasons[0]}" if reasons else "ok"
        print(f"{name} {outcome} ({seconds:.1f} s)", *faults[:3], sep="\n", flush=True)
print(f"Under Wine: {len(chosen) - failed - skipped} passed, {failed} failed, "
      f"{len(everything) - len(chosen) + skipped} left out.")
sys.exit(1 if failed else 0)
