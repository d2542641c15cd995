from paperdeck.seeds.paper.venue_names import venue_and_year, venue_in_file_name, venue_in_link, venue_name


def test_a_known_venue_has_one_name():
    names = {
        "iclr": "ICLR",
        "NIPS 2017": "NeurIPS",
        "Second Conference on Language Modeling": "COLM",
        "The Thirty-eighth Annual Conference on Neural Information Processing Systems": "NeurIPS",
        "Advances in Neural Information Processing Systems 36 (NeurIPS 2023)": "NeurIPS",
        "2023 IEEE/CVF International Conference on Computer Vision (ICCV)": "ICCV",
        "Proceedings of the 60th Annual Meeting of the Association for Computational Linguistics "
        "(Volume 1: Long Papers)": "ACL",
        "Computer Vision -- ECCV 2020": "ECCV",
        "l4dc": "L4DC",
    }
    assert {text: venue_name(text) for text in names} == names


def test_a_workshop_or_companion_is_not_its_conference():
    for text in (
        "ICLR 2025 Workshop",
        "Findings of the Association for Computational Linguistics: ACL 2022",
        "Companion Proceedings of the ACM Web Conference 2024",
        "Conference on Computer Vision and Pattern Recognition Workshops (CVPRW)",
        "Workshop on Teapots (ICML)",
        "Proceedings of the 2020 Conference on Empirical Methods in Natural Language Processing: Demos",
        "International Conference on Machine Learning and Applications (ICMLA)",
        "Journal of Teapots",
        "2024",
        "",
    ):
        assert venue_name(text) == text


def test_a_name_may_state_its_year():
    assert venue_and_year("CVPR2024") == ("CVPR", 2024)
    assert venue_and_year("cvpr") == ("CVPR", None)
    assert venue_and_year("Teapots 2024") is None


def test_only_a_link_that_leaves_no_doubt_states_a_venue():
    links = {
        "https://papers.nips.cc/paper_files/paper/2017/hash/0-Abstract.html": ("NeurIPS", 2017),
        "https://icml.cc/virtual/2025/poster/1": ("ICML", 2025),
        "https://openaccess.thecvf.com/content/CVPR2025/html/A_paper.html": ("CVPR", 2025),
        "http://openaccess.thecvf.com/content_cvpr_2017/papers/A_paper.pdf": ("CVPR", 2017),
        "https://aclanthology.org/2024.acl-long.7/": ("ACL", 2024),
        "https://www.ijcai.org/proceedings/2023/1": ("IJCAI", 2023),
        "https://openaccess.thecvf.com/content/CVPR2025W/X/html/A_paper.html": None,
        "https://aclanthology.org/2024.findings-acl.7/": None,
        "https://icml.cc/virtual/2025/workshop/1": None,
        "https://example.org/icml.cc/virtual/2025/poster/1": None,
    }
    assert {url: venue_in_link(url) for url in links} == links


def test_only_a_file_name_that_says_nothing_else_states_a_venue():
    names = {
        "nips2025.json": ("NeurIPS", 2025),
        "cvpr-2025.json.gz": ("CVPR", 2025),
        "ICLR_2020_accepted_papers.csv": ("ICLR", 2020),
        "refs-for-icml2025.bib": None,
        "icml2025-workshop.bib": None,
        "icml2024-2025.bib": None,
        "alt2024.csv": None,
        "iclr.json": None,
    }
    assert {name: venue_in_file_name(name) for name in names} == names
