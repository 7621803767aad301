"""What is advised when a data set cannot be had."""


def test_no_mirror_is_advised_for_a_set_of_known_sizes(cli):
    done = cli("datasets=[cifar10]", "methods=[crcc]")
    assert done.returncode != 0
    assert "Missing data: cifar10" in done.stderr and "your own copy" in done.stderr
    assert "mirror=" not in done.stderr
