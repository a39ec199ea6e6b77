#include "arena/formats/matching.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace congkak::arena {

void match_most(std::span<const int> vertices, const std::function<bool(int, int)>& may_meet,
                std::vector<int>& partner) {
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
  using VertexIndex = boost::property_map<Graph, boost::vertex_index_t>::const_type;
  Graph graph(vertices.size());
  for (std::size_t a = 0; a < vertices.size(); ++a) {
    for (std::size_t b = a + 1; b < vertices.size(); ++b) {
      if (may_meet(vertices[a], vertices[b])) boost::add_edge(a, b, graph);
    }
  }
  // Edmonds' algorithm, starting from the plain greedy matching, which pairs neighbours.
  std::vector<Graph::vertex_descriptor> mates(vertices.size());
  boost::matching<Graph, Graph::vertex_descriptor*, VertexIndex,
                  boost::edmonds_augmenting_path_finder, boost::greedy_matching,
                  boost::no_matching_verifier>(graph, mates.data(),
                                               boost::get(boost::vertex_index, graph));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    partner[vertices[i]] = mates[i] == Graph::null_vertex() ? kUnmatched : vertices[mates[i]];
  }
}

}  // namespace congkak::arena
