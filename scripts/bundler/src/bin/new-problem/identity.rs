//! Which problem a page is, and a short name for it.

use bundler::judges::Judge;

/// The parts of a path that only say what follows.
const SIGNPOSTS: &str = "acm challenges contest contests exam p practice problem problem-sets \
                         problems problemset problemsets task tasks";
/// The endings of a program that serves many problems, and picks one by the query.
const SCRIPTS: [&str; 6] = [".asp", ".aspx", ".cgi", ".jsp", ".php", ".rb"];
/// The parts of a host's name that many sites have.
const COMMON_LABELS: [&str; 8] = ["ac", "co", "com", "edu", "github", "gov", "net", "org"];

const MAX_NAME_BYTES: usize = 40;

/// Two pages are one problem if these are equal. A link alone does not tell: one problem may have
/// several, and a whole contest may have one.
#[derive(Debug, PartialEq)]
pub struct Identity {
    site: Site,
    /// What picks the problem out on its site, such as `1850` and `A`.
    ids: Vec<String>,
    title: String,
}

#[derive(Debug, PartialEq)]
enum Site {
    Judge(String),
    Host(String),
}

impl Identity {
    pub fn new(link: &str, title: &str) -> Identity {
        let (link, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (link, query) = link.split_once('?').unwrap_or((link, ""));
        let link = link.split_once("://").map_or(link, |(_, rest)| rest);
        let (authority, path) = link.split_once(['/', '\\']).unwrap_or((link, ""));
        let host_and_port = authority
            .rsplit('@')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let host = host_and_port.split(':').next().unwrap_or_default();

        // A fragment is a place on the page, unless it is a path of its own.
        let route = if fragment.contains('/') { fragment } else { "" };
        let mut ids = Vec::from_iter(path.split('/').chain(route.split('/')));
        ids.retain(|segment| !segment.is_empty());
        let last = ids.last().copied().unwrap_or_default();
        ids.retain(|segment| !is_signpost(segment));
        let path_ends_in_id =
            !is_signpost(last) && (last.len() == 1 || last.contains(|c: char| c.is_ascii_digit()));
        ids.extend(ids_in_query(query, path_ends_in_id));
        // All the problems of a contest on one page.
        if last == "problems" {
            ids.extend(letter(title));
        }
        Identity {
            site: match Judge::name_at(host.trim_end_matches('.')) {
                Some(judge) => Site::Judge(judge),
                None => Site::Host(host_and_port.trim_start_matches("www.").to_string()),
            },
            ids: ids.into_iter().map(String::from).collect(),
            title: title.to_string(),
        }
    }

    pub fn judge(&self) -> Option<&str> {
        match &self.site {
            Site::Judge(name) => Some(name),
            Site::Host(_) => None,
        }
    }

    /// Such as `codeforces-1850-a`. Another problem may have the same.
    pub fn name(&self) -> String {
        let mut site = match &self.site {
            Site::Judge(name) => slug(name),
            Site::Host(host) => {
                let mut labels = host.rsplit('.').skip(1);
                slug(
                    labels
                        .find(|label| !COMMON_LABELS.contains(label))
                        .unwrap_or(host),
                )
            }
        };
        if !site.starts_with(|c: char| c.is_ascii_alphabetic()) {
            site = slug(&format!("oj {site}"));
        }
        let mut ids = Vec::from_iter(self.ids.iter().map(|id| slug(id.trim_end_matches(".html"))));
        ids.retain(|id| !id.is_empty());
        ids.dedup();
        let problem = match &ids[..] {
            [] => slug(&self.title),
            // `abc096-a` has its contest in it already.
            [.., contest, own] if !own.starts_with(&format!("{contest}-")) => {
                format!("{contest}-{own}")
            }
            [.., own] => own.clone(),
        };
        let problem = if problem.is_empty() {
            "problem"
        } else {
            &problem
        };
        let mut name = format!("{site}-{problem}");
        name.truncate(MAX_NAME_BYTES);
        name.trim_end_matches('-').to_string()
    }
}

fn is_signpost(segment: &str) -> bool {
    SIGNPOSTS.split(' ').any(|word| word == segment)
        || SCRIPTS.iter().any(|ending| segment.ends_with(ending))
}

/// After a path that ends in an id, most of a query only says how the user came there.
fn ids_in_query(query: &str, path_ends_in_id: bool) -> impl Iterator<Item = &str> {
    let pairs = query
        .split('&')
        .map(|pair| pair.split_once('=').unwrap_or(("", pair)));
    let picks_problem = move |(key, value): &(&str, &str)| {
        let key = key.to_lowercase();
        let is_id = key.contains("problem") || key == "id" || key == "pid";
        let is_about_reader = key == "locale" || key.starts_with("lang") || key.starts_with("utm_");
        !value.is_empty() && (is_id || !path_ends_in_id && !is_about_reader)
    };
    pairs.filter(picks_problem).map(|(_, value)| value)
}

/// The `B2` of `B2. Spreadsheets`.
fn letter(title: &str) -> Option<&str> {
    let label = title.split_once(['.', ':', '-'])?.0.trim();
    let number = label.strip_prefix(|c: char| c.is_ascii_uppercase())?;
    number.chars().all(|c| c.is_ascii_digit()).then_some(label)
}

/// The runs of ASCII letters and digits outside `%` escapes, in lower case and joined by hyphens.
fn slug(text: &str) -> String {
    let mut pieces = text.split('%');
    let first = pieces.next().into_iter();
    let unescaped = first.chain(pieces.map(|piece| piece.get(2..).unwrap_or_default()));
    let words = unescaped.flat_map(|piece| piece.split(|c: char| !c.is_ascii_alphanumeric()));
    Vec::from_iter(words.filter(|word| !word.is_empty()))
        .join("-")
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::Identity;

    #[test]
    fn a_name_is_the_site_and_what_picks_the_problem_there() {
        #[rustfmt::skip]
        let names = [
            ("https://www.luogu.com.cn/problem/P1002?contestId=7#submit", "luogu-p1002"),
            ("https://codeforces.com/contest/1850/problem/A?locale=en", "codeforces-1850-a"),
            ("https://codeforces.com/contest/1850/problems", "codeforces-1850-b"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_c", "atcoder-abc300-c"),
            ("https://ac.nowcoder.com/acm/problem/16708", "nowcoder-16708"),
            ("https://judge.yosupo.jp/problem/unionfind", "library-checker-unionfind"),
            ("http://acm.example.edu.cn:8088/show.php?pid=12&lang=zh", "example-12"),
            ("https://example.org/contest/9#problem/C", "example-9-c"),
            ("https://51example.com/%E9%A9%AC", "oj-51example-b-two-knights"),
            ("https://example.org/../../%2e%2e/a b", "example-a-b"),
            ("https://example.org/a-name-that-goes-on-for-far-too-long", "example-a-name-that-goes-on-for-far-too"),
            ("https://zoj.pintia.cn/problem-sets/91827364500/problems/91827364500", "pintia-91827364500"),
            ("", "oj-b-two-knights"),
        ];
        for (link, name) in names {
            assert_eq!(Identity::new(link, "B. Two Knights").name(), name);
        }
        assert_eq!(Identity::new("", "跳马").name(), "oj-problem");
    }

    #[test]
    fn only_a_judges_own_hosts_name_it() {
        for (link, judge) in [
            ("https://open.kattis.com/problems/a", Some("kattis")),
            ("HTTPS://CSES.FI:443/task/1", Some("cses")),
            ("https://codeforces.net/1", Some("codeforces")),
            ("https://m1.codeforces.ml/1", Some("codeforces")),
            ("https://codeforc.es/1", Some("codeforces")),
            ("https://pintia.cn/1", Some("pta")),
            ("https://zoj.pintia.cn/1", None),
            ("https://notcodeforces.com/1", None),
            ("https://codeforces.com.example.org/1", None),
            ("https://codeforces.com@example.org/1", None),
            ("https://example.org/?from=.codeforces.com", None),
        ] {
            assert_eq!(Identity::new(link, "").judge(), judge, "{link}");
        }
    }

    #[test]
    fn one_problem_may_have_several_links_and_one_link_several_problems() {
        let at = |link: &str| Identity::new(link, "A. Sum");
        let link = "https://codeforces.com/contest/4/problem/A";
        assert_eq!(
            at(link),
            at("m1.codeforces.com/problemset/problem/4/A?locale=ru")
        );
        assert_eq!(at(link), at("codeforces.com/contest/4/problems"));
        assert_ne!(at(link), Identity::new(link, "A. Other"));
        for (one, other) in [
            (link, "codeforces.com/gym/4/problem/A"),
            ("a.example.org/1", "b.example.org/1"),
            ("example.org/view?n=1", "example.org/view?n=2"),
            ("pintia.cn/7?problemId=1", "pintia.cn/7?problemId=2"),
            ("example.org/%E9%A9%AC", "example.org/%E5%8D%92"),
        ] {
            assert_ne!(at(one), at(other));
        }
    }
}
