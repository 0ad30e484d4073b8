interface BackendFields {
  readonly name: string
  readonly portName: string
  readonly portNumber: string
}

/** Where a backend names its Service and port. Nothing, for one inside an annotation or of a kind of another shape. */
export function backendFields(kind: string, field: string): BackendFields | undefined {
  if (/\.backendRefs\[\d+\]$/.test(field))
    return { name: `${field}.name`, portName: `${field}.port`, portNumber: `${field}.port` }
  if (kind !== 'Ingress' || !field.startsWith('spec.')) return undefined
  const service = `${field}.service`
  return { name: `${service}.name`, portName: `${service}.port.name`, portNumber: `${service}.port.number` }
}
