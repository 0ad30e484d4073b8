# Looks each route up in an index that was built beforehand, and that nothing keeps up to date: OPA's best case.
package guard

rivals contains {"route": route, "name": other_name} if {
	input.request.kind.kind == "Ingress"
	some rule in incoming.spec.rules
	some path in rule.http.paths
	route := concat("", [rule.host, path.path])
	some other_name in data.routes[incoming.spec.ingressClassName][route]
	other_name != name
}
