"""The tests that cannot apply on Windows, and why. tests/conftest.py skips them there."""

from fnmatch import fnmatchcase

# These cannot even be imported, since they drive a pseudo-terminal.
NEED_A_TERMINAL = ["tui/terminal", "tui/cli/test_completion.py"]

# A reason, and the ends of the tests' ids. A `?` stands for a bracket.
LEFT_OUT = {
    "Windows cannot send a signal to one process": [
        "test_ctrl_c_cancels_a_fetch_and_leaves_the_library_as_it_was",
        "test_ctrl_c_during_an_add_is_quiet_and_adds_nothing",
        "test_a_signal_leaves_no_stray_process_and_indexing_resumes*",
    ],
    "Windows has no /dev/fd, and no pipe in a folder": [
        "test_add_reads_a_pipe_by_its_path",
        "test_writes_through_a_pipe",
    ],
    "Windows has no modes for a file's group and for others": [
        "test_a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own",
    ],
    "Windows would fill the test's empty file with 20 GB of zeros": ["test_a_large_file_is_refused_unread"],
    "Windows quotes a dropped path, and escapes nothing": ["test_a_dropped_path_may_have_escaped_spaces"],
    "a symbolic link takes a privilege on Windows, and Wine makes none": [
        "test_a_bad_file_gets_one_line_and_changes_nothing?loop?",
        "test_follows_a_symlink*",
    ],
    "the test itself removes or cuts a file that is mapped, which Windows forbids": [
        "test_damage_is_noticed_by_a_library_that_is_open?truncate?",
        "test_another_librarys_index_is_not_trusted",
        "test_deleting_the_index_loses_nothing",
        "test_a_reader_outlives_the_segments_that_it_has_open",
        "test_a_reader_that_a_writer_overtakes_reads_the_next_table_of_contents",
    ],
}


def reason_to_skip(test_id):
    for reason, patterns in LEFT_OUT.items():
        if any(fnmatchcase(test_id, f"*{pattern}") for pattern in patterns):
            return reason
    return None
